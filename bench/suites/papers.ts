import type { Comparison } from "../../src/tasks/compare.ts";
import { describeRun } from "../process.ts";
import { openSet, PICTURE_SETS } from "../sets.ts";
import type { Bench, Measure, Row } from "../suite.ts";

/** `compare` on the sets with pictures, as docs/cdpf.md gives it. The encoders' features run only with `--peers`. */
export default function papers(bench: Bench): Measure[] {
  const kinds = bench.peers ? ["paper", "encoders"] : ["paper"];
  return kinds.flatMap((features) =>
    PICTURE_SETS.map((set) => ({ id: `compare-${features}`, set, run: () => compared(bench, set, features) })),
  );
}

async function compared(bench: Bench, name: string, features: string): Promise<Row[]> {
  const { train, test } = await openSet(bench, name);
  const run = await bench.shelfmark(["compare", train, test, "--features", features, "--json"]);
  const { methods }: Comparison = JSON.parse(run.stdout);
  const table = `compare --features ${features} on ${name}: accuracy, text only, recall at 90% precision, time`;
  const percent = (share: number | null): string => (share === null ? "-" : (100 * share).toFixed(1));
  return [
    ...methods.map(({ method, accuracy, textOnlyAccuracy, recallAt90, seconds }) => ({
      table,
      work: method,
      ours: `${[accuracy, textOnlyAccuracy, recallAt90].map(percent).join(", ")}, ${seconds.toFixed(1)} s`,
    })),
    { table, work: "the whole command", ours: describeRun(run) },
  ];
}
