/** The model cannot start: it does not compile, lacks `main` or a parameter, or its top level fails. */
export class ModelError extends Error {
  override name = 'ModelError';
  readonly line?: number;
  /** Where the top level raised an exception. */
  readonly traceback?: string;

  constructor(message: string, line?: number, traceback?: string) {
    super(message);
    this.line = line;
    this.traceback = traceback;
  }
}
