import { mkdirSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, totalmem } from "node:os";
import { dirname } from "node:path";
import type { Row } from "./suite.ts";

export interface Result extends Row {
  readonly suite: string;
  readonly id: string;
  readonly table: string;
}

const HEADER = "| work | Shelfmark | peer | ratio | target | met |\n| --- | --- | --- | --- | --- | --- |";

export function markdownRow({ work, ours, peer, ratio, target, met }: Row): string {
  const times = ratio === undefined ? "" : `${ratio.toFixed(ratio < 2 ? 2 : 1)}×`;
  const cells = [work, ours, peer ?? "", times, target ?? "", met === undefined ? "" : met ? "yes" : "**no**"];
  return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
}

/** Prints each result and saves all so far, so that an interrupted run loses nothing. */
export function openResults(file: string, command: readonly string[]): (result: Result) => void {
  const machine = {
    processor: cpus()[0].model,
    cores: availableParallelism(),
    gigabytes: Math.round(totalmem() / 2 ** 30),
    system: `${process.platform} ${process.arch}`,
    node: process.version,
  };
  const date = new Date().toISOString();
  const results: Result[] = [];
  mkdirSync(dirname(file), { recursive: true });
  console.log(
    `${machine.processor}, ${machine.cores} cores, ${machine.gigabytes} GB, ${machine.system}, Node ${machine.node}`,
  );
  return (result) => {
    if (results.at(-1)?.table !== result.table) console.log(`\n### ${result.table}\n\n${HEADER}`);
    console.log(markdownRow(result));
    results.push(result);
    writeFileSync(file, `${JSON.stringify({ date, command, machine, results }, null, 2)}\n`);
  };
}
