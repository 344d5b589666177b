import { existsSync, writeFileSync } from "node:fs";
import { packageFile } from "../src/io/package-file.ts";
import { type Run, timeProcess } from "./process.ts";

// These pin OpenBLAS to an older CPU's code, which would slow the peers down.
const UNSET = { OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };

/** The interpreter of bench/.venv, which is made and filled on first use. */
export async function ownPython(): Promise<string> {
  const folder = packageFile("bench/.venv");
  const python = `${folder}/bin/python`;
  if (existsSync(`${folder}/complete`)) return python;
  console.error(`Installing the peers into ${folder}. This takes a few minutes, once.`);
  await timeProcess("python3", ["-m", "venv", folder]);
  await timeProcess(python, ["-m", "pip", "install", "-r", packageFile("bench/peers/requirements.txt")]);
  writeFileSync(`${folder}/complete`, "");
  return python;
}

export function timeScript(python: string, script: string, args: readonly string[]): Promise<Run> {
  return timeProcess(python, [packageFile(`bench/peers/${script}`), ...args], { env: UNSET });
}
