// The runs that several rows share.
import { join } from "node:path";
import type { Run } from "./process.ts";
import { accuracyOf, type DataSet, openSet, readTable, type Table } from "./sets.ts";
import type { Bench } from "./suite.ts";

export type Peer = "svm" | "fasttext" | "embeddings";

/** The file of a set that is learnt from. With `names`, the taxonomy is all there is. */
export type Examples = "train" | "few" | "names";

export interface Sorted {
  readonly run: Run;
  readonly rows: Table;
  readonly accuracy: number;
}

let files = 0;

export function freshFile(folder: string, extension: string): string {
  return join(folder, `made-${++files}.${extension}`);
}

/** Classifies a set's test items with these options. */
export async function classifySet(bench: Bench, set: DataSet, options: readonly string[]): Promise<Sorted> {
  const output = freshFile(set.folder, "csv");
  return sortedFrom(await bench.shelfmark(["classify", set.items, ...options, "-o", output]), output, set);
}

export function sortedFrom(run: Run, output: string, set: DataSet): Sorted {
  const rows = readTable(output);
  return { run, rows, accuracy: accuracyOf(rows, set) };
}

export function sortedByDefault(bench: Bench, name: string, examples: Examples): Promise<Sorted> {
  return bench.once(`sorted ${name} ${examples}`, async () => {
    const set = await openSet(bench, name);
    const learnFrom = examples === "names" ? [] : ["--examples", set[examples]];
    return classifySet(bench, set, [...learnFrom, "--taxonomy", set.taxonomy]);
  });
}

export function trainedPeer(bench: Bench, peer: Peer, examples: string): Promise<{ run: Run; model: string }> {
  return bench.once(`trained ${peer} ${examples}`, async () => {
    const model = freshFile(bench.scratch, "peer");
    return { run: await bench.python("peers.py", [peer, "train", examples, model]), model };
  });
}

export function sortedByPeer(
  bench: Bench,
  peer: Peer,
  set: DataSet,
  examples: "train" | "few" = "train",
): Promise<Sorted> {
  return bench.once(`sorted ${peer} ${set.name} ${examples}`, async () => {
    const { model } = await trainedPeer(bench, peer, set[examples]);
    const output = freshFile(set.folder, "csv");
    return sortedFrom(await bench.python("peers.py", [peer, "classify", set.items, model, output]), output, set);
  });
}
