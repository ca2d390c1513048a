/** A top-level statement of a model, in either language. Comments and spacing are no part of it. */
export interface Statement {
  /** What it defines or changes. */
  name: string;
  /** Equal for statements that differ only in comments and spacing. */
  shape: string;
  /** A variable is there to be assigned to. An import is also `#include`, and a directive is any other `#` line. */
  kind: 'definition' | 'variable' | 'import' | 'directive' | 'other';
  /** The top-level names that it gives a meaning, each with where it comes from if it is imported. */
  binds: Map<string, string | undefined>;
  /** The top-level and built-in names that it relies on. */
  uses: Set<string>;
  /** The top-level names that its functions assign to. */
  globals: Set<string>;
  /** The names that it makes macros of, which reach locals and fields too. */
  macros: string[];
  /** Every name in it. */
  names: string[];
  from: number;
  to: number;
}
