import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { packageFile } from "../src/io/package-file.ts";

export const CLI = packageFile("dist/cli.js");

/** A new folder that holds these files, and is removed when the running test ends. */
export function tempFolder(files: Record<string, string | Uint8Array> = {}): string {
  const folder = mkdtempSync(join(tmpdir(), "shelfmark-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

interface CliOptions {
  cwd?: string;
  env?: Record<string, string | undefined>;
  input?: string | Uint8Array;
  /** Lets the run use the hub and the usual cache. Otherwise it has no encoders, and is the same on every machine. */
  hub?: boolean;
}

export interface CliRun {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** Runs the built CLI without blocking, so that a mock server in the test can answer it. */
export function runCli(args: string[], { cwd, env, input, hub }: CliOptions = {}): Promise<CliRun> {
  const offline = hub ? {} : { HF_HUB_OFFLINE: "1", SHELFMARK_CACHE: tempFolder() };
  const child = spawn(process.execPath, [CLI, ...args], { cwd, env: { ...process.env, ...offline, ...env } });
  const run = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      run[stream] += text;
    });
  }
  // A run that refuses its input closes the pipe early.
  child.stdin.on("error", () => {}).end(input);
  return new Promise((resolve, reject) => {
    child.on("error", reject).on("close", (status) => resolve({ status, ...run }));
  });
}
