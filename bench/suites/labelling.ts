import { hashText } from "../../src/learn/folds.ts";
import {
  type DataSet,
  mean,
  openSet,
  PICTURE_SETS,
  readTable,
  type Table,
  withoutCategory,
  writeTable,
} from "../sets.ts";
import { classifySet, freshFile } from "../sorting.ts";
import type { Bench, Measure, Row } from "../suite.ts";

const BATCHES = 5;
const SPOILT_SHARE = 0.05;
const SPOILT_FOUND = 85;

/** How much of a person's work `--to-label` and `check-labels` save. */
export default function labelling(bench: Bench): Measure[] {
  const batch = bench.small ? 10 : 100;
  const picks = `${BATCHES * batch} labels picked by --to-label`;
  const toLabel = onPictureSets(
    bench,
    "to-label",
    (set) => pickedAgainstRandom(bench, set, batch),
    (work, [picked, random], last) => ({
      table: `Accuracy with ${picks}`,
      work,
      ours: picked.toFixed(1),
      peer: `${2 * BATCHES * batch} random labels: ${random.toFixed(1)}`,
      ...(last && { target: random.toFixed(1), met: picked >= random }),
    }),
  );
  const checkLabels = onPictureSets(
    bench,
    "check-labels",
    async (set) => [await spoiltLabelsFound(bench, set)],
    (work, [found], last) => ({
      table: "With 5% of labels replaced at random, the share of check-labels' first 5% that are those",
      work,
      ours: found.toFixed(1),
      ...(last && { target: String(SPOILT_FOUND), met: found >= SPOILT_FOUND }),
    }),
  );
  return [...toLabel, ...checkLabels];
}

/** A row for each set, and then one of their means, which alone has a target. */
function onPictureSets(
  bench: Bench,
  id: string,
  measure: (set: DataSet) => Promise<number[]>,
  describe: (work: string, figures: number[], isMean: boolean) => Row,
): Measure[] {
  const found: number[][] = [];
  return PICTURE_SETS.map((set) => ({
    id,
    set,
    run: async () => {
      const figures = await measure(await openSet(bench, set));
      found.push(figures);
      const means = figures.map((_, at) => mean(found.map((one) => one[at])));
      return [
        describe(set, figures, false),
        ...(found.length === PICTURE_SETS.length ? [describe("mean", means, true)] : []),
      ];
    },
  }));
}

function shuffled(table: Table): Table {
  return table.toSorted((a, b) => hashText(a.id) - hashText(b.id));
}

/** Starts from the names alone. The training file's own categories stand in for the person who fills each batch in. */
async function pickedAgainstRandom(bench: Bench, set: DataSet, batch: number): Promise<number[]> {
  const pool = readTable(set.train);
  const write = (table: Table): string => writeTable(freshFile(set.folder, "csv"), table);
  const learning = (examples: Table): string[] => [
    ...(examples.length > 0 ? ["--examples", write(examples)] : []),
    ...["--taxonomy", set.taxonomy],
  ];
  const ids = new Set<string>();
  const picked = (): Table => pool.filter(({ id }) => ids.has(id));
  for (let round = 0; round < BATCHES; round++) {
    const open = write(withoutCategory(pool.filter(({ id }) => !ids.has(id))));
    const output = freshFile(set.folder, "csv");
    const asking = ["--to-label", String(batch), "--to-label-file", output];
    await bench.shelfmark(["classify", open, ...learning(picked()), ...asking, "-o", freshFile(set.folder, "csv")]);
    for (const { id } of readTable(output)) ids.add(id);
  }
  if (ids.size !== BATCHES * batch) throw new Error(`--to-label picked ${ids.size} rows, not ${BATCHES * batch}.`);
  const random = shuffled(pool).slice(0, 2 * ids.size);
  return [
    (await classifySet(bench, set, learning(picked()))).accuracy,
    (await classifySet(bench, set, learning(random))).accuracy,
  ];
}

async function spoiltLabelsFound(bench: Bench, set: DataSet): Promise<number> {
  const examples = readTable(set.train);
  const categories = [...new Set(examples.map(({ category }) => category))];
  const spoilt = shuffled(examples).slice(0, Math.round(SPOILT_SHARE * examples.length));
  for (const row of spoilt) {
    const others = categories.filter((category) => category !== row.category);
    row.category = others[hashText(row.title) % others.length];
  }
  const [input, output] = [writeTable(freshFile(set.folder, "csv"), examples), freshFile(set.folder, "csv")];
  await bench.shelfmark(["check-labels", input, "-o", output]);
  const first = new Set(
    readTable(output)
      .slice(0, spoilt.length)
      .map(({ id }) => id),
  );
  return (100 * spoilt.filter(({ id }) => first.has(id)).length) / spoilt.length;
}
