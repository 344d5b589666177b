import { describePlace, InputError } from "../catalog/errors.ts";

/** No fault of the user's input, and none of the program's either. */
export class DiskFullError extends Error {}

/** Turns the system's error about a path that the user gave into a message. Any other error is returned as it is. */
export function explainFileError(error: unknown, file: string, action: "read" | "write"): unknown {
  const explain = (problem: string): InputError => new InputError(problem, { file }, { cause: error });
  switch ((error as NodeJS.ErrnoException | undefined)?.code) {
    case "ENOENT":
    case "ENOTDIR":
      return explain(action === "read" ? "there is no such file." : "its folder does not exist. Create it first.");
    case "EISDIR":
      return explain("this is a folder. Name a file.");
    case "ENAMETOOLONG":
      return explain("the name is too long.");
    case "EACCES":
    case "EPERM":
    case "EROFS":
      return explain(`you have no permission to ${action} it.`);
    case "EBUSY":
      return explain("another program has it open. Close it there and try again.");
    case "ENOSPC":
    case "EDQUOT":
    case "EFBIG":
      return new DiskFullError(`${describePlace({ file })}: there is no room left to write it.`, { cause: error });
    default:
      return error;
  }
}
