/** The model cannot start: it does not compile, lacks `main` or a parameter, or its top level fails. */
export class ModelError extends Error {
  override name = 'ModelError';
  readonly line?: number;
  /** The file that `line` is in, unless that is the main one. */
  readonly file?: string;
  /** Where the top level raised an exception. */
  readonly traceback?: string;

  constructor(message: string, line?: number, traceback?: string, file?: string) {
    super(message);
    this.line = line;
    this.file = file;
    this.traceback = traceback;
  }
}
