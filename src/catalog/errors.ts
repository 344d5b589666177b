/**
 * A fault in what the user gave: exit status 2 in the CLI, a 4xx status in the API.
 * The message says where, what, and what to do.
 */
export class InputError extends Error {
  static {
    InputError.prototype.name = "InputError";
  }

  constructor(problem: string, place?: Place, options?: ErrorOptions) {
    super(place ? `${describePlace(place)}: ${problem}` : problem, options);
  }
}

export interface Place {
  readonly file: string;
  /** As a spreadsheet numbers it: the header of a clean file is row 1. */
  readonly row?: number;
}

export function describePlace({ file, row }: Place): string {
  return row === undefined ? file : `${file}, row ${row}`;
}

/** On its way out of a worker thread an error loses its class and its name, but not its stack. */
export function isInputError(error: unknown): error is InputError {
  return error instanceof Error && (error.name === "InputError" || error.stack?.startsWith("InputError:") === true);
}
