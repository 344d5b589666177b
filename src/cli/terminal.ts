import { number } from "../catalog/figures.ts";
import type { Progress, RuntimeOptions } from "../io/runtime.ts";
import type { RuntimeFlags } from "./options.ts";

const QUIET_START_MS = 1000;

/** Runs a task with progress and notices on standard error, and stops it cleanly on Ctrl-C or SIGTERM. */
export async function inTerminal<T>(flags: RuntimeFlags, task: (options: RuntimeOptions) => Promise<T>): Promise<T> {
  const interrupt = new AbortController();
  const abort = (): void => interrupt.abort();
  process.once("SIGINT", abort).once("SIGTERM", abort);
  try {
    return await task({
      threads: flags.threads,
      cache: flags.cache,
      allowPrivateHosts: flags.allowPrivateHosts,
      signal: interrupt.signal,
      onProgress: progressLine(),
      onNotice: (message) => {
        clearLine();
        console.error(message);
      },
    });
  } finally {
    process.off("SIGINT", abort).off("SIGTERM", abort);
    clearLine();
  }
}

/** Prints the value as JSON with `--json`, else its summary. Standard error serves when rows took standard output. */
export function present(flags: RuntimeFlags, value: unknown, summary: readonly string[], rowsOnStdout = false): void {
  const text = flags.json ? JSON.stringify(value) : summary.join("\n");
  (rowsOnStdout ? process.stderr : process.stdout).write(`${text}\n`);
}

function clearLine(): void {
  if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
}

function progressLine(): (progress: Progress) => void {
  const interval = process.stderr.isTTY ? 100 : 5000;
  const began = new Map<string, { time: number; done: number }>();
  let next = Date.now() + Math.max(QUIET_START_MS, interval);
  return ({ step, done, total }) => {
    const time = Date.now();
    const first = began.get(step);
    if (!first || done < first.done) began.set(step, { time, done });
    if (time < next) return;
    next = time + interval;
    let line = `${step}: ${number(done)}${total ? ` of ${number(total)}` : ""}`;
    if (total && first && done > first.done) {
      const seconds = Math.ceil(((time - first.time) * (total - done)) / (done - first.done) / 1000);
      line += `, ${seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`} left`;
    }
    clearLine();
    process.stderr.write(process.stderr.isTTY ? line : `${line}\n`);
  };
}
