import { spawn } from "node:child_process";
import { text } from "node:stream/consumers";
import { number } from "../src/catalog/figures.ts";

export interface RunOptions {
  readonly cwd?: string;
  /** Added to this process's environment. `undefined` removes a variable. */
  readonly env?: Readonly<Record<string, string | undefined>>;
}

export interface Run {
  /** From the start of the process to its end. */
  readonly seconds: number;
  readonly cpuSeconds: number;
  /** The peak resident memory. */
  readonly megabytes: number;
  readonly stdout: string;
}

const GNU_TIME = process.platform === "darwin" ? "gtime" : "time";
const REPEAT_UNDER_SECONDS = 3;

/** Runs a command to its end under GNU time, and throws with its messages if it fails. */
export async function timeProcess(command: string, args: readonly string[], options: RunOptions = {}): Promise<Run> {
  const began = performance.now();
  const child = spawn(GNU_TIME, ["--format", "\n%U %S %M", command, ...args], {
    cwd: options.cwd,
    env: { ...process.env, ...options.env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const ended = new Promise((resolve, reject) => child.on("close", resolve).on("error", reject));
  const [stdout, stderr, status] = await Promise.all([text(child.stdout), text(child.stderr), ended]);
  const seconds = (performance.now() - began) / 1000;
  if (status !== 0) throw new Error(`${[command, ...args].join(" ")} failed:\n${stderr.slice(-2000)}`);
  const [user, system, kilobytes] = (stderr.trim().split("\n").at(-1) ?? "").split(" ").map(Number);
  return { seconds, cpuSeconds: user + system, megabytes: kilobytes / 1024, stdout };
}

/** A short run is noisy, so it is repeated and the one of median time is taken. */
export async function steady(run: () => Promise<Run>, repeats = 3): Promise<Run> {
  const runs = [await run()];
  while (runs[0].seconds < REPEAT_UNDER_SECONDS && runs.length < repeats) runs.push(await run());
  return runs.sort((a, b) => a.seconds - b.seconds)[runs.length >> 1];
}

export function describeRun({ seconds, megabytes }: Run): string {
  return `${seconds.toPrecision(seconds < 1000 ? 3 : 4)} s, ${number(megabytes)} MB`;
}
