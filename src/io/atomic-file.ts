import { randomBytes } from "node:crypto";
import { rmSync, statSync } from "node:fs";
import { type FileHandle, open, realpath, rename, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { InputError } from "../catalog/errors.ts";
import { explainFileError } from "./file-errors.ts";

/** Bytes on their way to a file that appears whole, at `close`, or not at all. */
export interface Output {
  /** The data must not change until the next call has resolved. */
  write(data: string | Uint8Array): Promise<void>;
  close(): Promise<void>;
  /** Leaves an earlier file as it was. Harmless after `close`. */
  abort(): Promise<void>;
}

/** Paths that an output must not replace. Anything in the list that is not a path is passed over. */
export type Inputs = readonly unknown[];

const unfinished = new Set<string>();
process.on("exit", () => {
  for (const path of unfinished) rmSync(path, { force: true });
});

export function isStandardOutput(path: string | undefined): path is undefined | "-" {
  return path === undefined || path === "-";
}

/** Compares the files themselves, so that a link, another spelling or a redirected standard input is caught too. */
export function isInput(output: string | undefined, inputs: Inputs): boolean {
  const target = isStandardOutput(output) ? undefined : identity(output);
  return target !== undefined && inputs.some((input) => typeof input === "string" && identity(input) === target);
}

export function refuseOverwrite(output: string | undefined, inputs: Inputs): void {
  if (isInput(output, inputs)) {
    throw new InputError("this is also an input, and would be overwritten. Give the output another name.", {
      file: String(output),
    });
  }
}

/** Throws now what writing there would throw after the long work. */
export async function checkOutput(path: string | undefined, inputs: Inputs): Promise<void> {
  if (isStandardOutput(path)) return;
  // Opening and closing a named pipe would end its reader.
  if ((await stat(path).catch(() => undefined))?.isFIFO()) return;
  await (await openOutput(path, inputs)).abort();
}

function identity(path: string): string | undefined {
  try {
    const found = statSync(path === "-" ? "/dev/stdin" : path, { bigint: true });
    return found.isFile() ? `${found.dev}:${found.ino}` : undefined;
  } catch {
    return undefined;
  }
}

export async function writeFileAtomically(path: string, data: string | Uint8Array, inputs: Inputs = []): Promise<void> {
  const output = await openOutput(path, inputs);
  try {
    await output.write(data);
    await output.close();
  } finally {
    await output.abort();
  }
}

/** With no path, or `-`, the bytes go to standard output. */
export async function openOutput(path: string | undefined, inputs: Inputs = []): Promise<Output> {
  if (isStandardOutput(path)) return standardOutput();
  refuseOverwrite(path, inputs);
  const fail = (error: unknown): never => {
    throw explainFileError(error, path, "write");
  };
  const earlier = await stat(path).catch(() => undefined);
  // A device or a named pipe cannot be replaced, only written to.
  const direct = earlier !== undefined && !earlier.isFile();
  const target = earlier && !direct ? await realpath(path) : path;
  const draft = direct ? path : join(dirname(target), `.${basename(target)}.${randomBytes(6).toString("hex")}.tmp`);
  // Noted first, as the process may exit when the file is there but its opening has not been reported.
  if (!direct) unfinished.add(draft);
  const file: FileHandle = await open(draft, direct ? "w" : "wx", earlier?.mode).catch((error) => {
    unfinished.delete(draft);
    return fail(error);
  });
  // The umask may have taken permissions away. Some file systems have none.
  if (earlier && !direct) await file.chmod(earlier.mode).catch(() => {});
  let writing: Promise<void> = Promise.resolve();
  return {
    // Waits for the write before this one only, so the caller computes while the disk works.
    async write(data) {
      const before = writing;
      writing = before.then(() => file.writeFile(data)).catch(fail);
      writing.catch(() => {});
      await before;
    },
    async close() {
      await writing;
      // Only an earlier file has anything to lose in a power cut.
      if (earlier && !direct) await file.datasync().catch(fail);
      await file.close().catch(fail);
      if (!direct) await rename(draft, target).catch(fail);
      unfinished.delete(draft);
    },
    async abort() {
      await writing.catch(() => {});
      await file.close().catch(() => {});
      if (unfinished.delete(draft)) rmSync(draft, { force: true });
    },
  };
}

function ignore(): void {}

function standardOutput(): Output {
  let readerLeft = false;
  // Errors also reach the callback of `write`; unheard, the event would end the process.
  for (const stream of [process.stdout, process.stderr]) stream.off("error", ignore).on("error", ignore);
  return {
    write: (data) =>
      new Promise((resolve, reject) => {
        if (readerLeft) return resolve();
        process.stdout.write(data, (error) => {
          readerLeft ||= (error as NodeJS.ErrnoException | null)?.code === "EPIPE";
          if (error && !readerLeft) reject(explainFileError(error, "standard output", "write"));
          else resolve();
        });
      }),
    close: async () => {},
    abort: async () => {},
  };
}
