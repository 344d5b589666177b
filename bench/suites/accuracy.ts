import { mean, openSet } from "../sets.ts";
import { classifySet, freshFile, type Peer, sortedByDefault, sortedByPeer } from "../sorting.ts";
import type { Bench, Measure, Row } from "../suite.ts";
import { FEW_LABELS, MANY_LABELS, NO_LABELS, PICTURE_TAUGHT, type Targets } from "../targets.ts";

interface AccuracyTable {
  readonly id: string;
  readonly table: string;
  readonly targets: Targets;
  readonly accuracy: (set: string) => Promise<number>;
  readonly peers?: { readonly names: readonly Peer[]; readonly examples: "train" | "few" };
}

// The points by which one set, and the mean of a table, may fall short of the target.
const SET_SLACK = 1.5;
const MEAN_SLACK = 0.5;

export default function accuracy(bench: Bench): Measure[] {
  const tables: AccuracyTable[] = [
    {
      id: "many",
      table: "Many labels",
      targets: MANY_LABELS,
      accuracy: async (set) => (await sortedByDefault(bench, set, "train")).accuracy,
      peers: { names: ["svm", "fasttext", "embeddings"], examples: "train" },
    },
    {
      id: "few",
      table: "Five labels a category",
      targets: FEW_LABELS,
      accuracy: async (set) => (await sortedByDefault(bench, set, "few")).accuracy,
      peers: { names: ["svm", "embeddings"], examples: "few" },
    },
    {
      id: "names",
      table: "No labels",
      targets: NO_LABELS,
      accuracy: async (set) => (await sortedByDefault(bench, set, "names")).accuracy,
    },
    {
      id: "taught",
      table: "The picture-taught text model",
      targets: PICTURE_TAUGHT,
      accuracy: (set) => pictureTaught(bench, set),
      peers: { names: ["svm"], examples: "few" },
    },
  ];
  return tables.flatMap((table) => measuresOf(bench, table));
}

async function pictureTaught(bench: Bench, name: string): Promise<number> {
  const set = await openSet(bench, name);
  const model = freshFile(set.folder, "model");
  await bench.shelfmark(["train", set.few, "--unlabelled", set.train, "--taxonomy", set.taxonomy, "-o", model]);
  return (await classifySet(bench, set, ["--model", model, "--signals", "words"])).accuracy;
}

function measuresOf(bench: Bench, { id, table, targets, accuracy, peers }: AccuracyTable): Measure[] {
  const found: number[] = [];
  const row = (work: string, ours: number, target: number, slack: number): Row => ({
    table,
    work,
    ours: ours.toFixed(1),
    target: `${target.toFixed(1)}, less ${slack}`,
    met: ours >= target - slack,
  });
  const peerFigures = async (name: string): Promise<string | undefined> => {
    if (!bench.peers || !peers) return undefined;
    const set = await openSet(bench, name);
    const figures: string[] = [];
    for (const peer of peers.names) {
      figures.push(`${peer} ${(await sortedByPeer(bench, peer, set, peers.examples)).accuracy.toFixed(1)}`);
    }
    return figures.join(", ");
  };
  return Object.entries(targets).map(([set, target], _, all) => ({
    id,
    set,
    run: async () => {
      const ours = await accuracy(set);
      found.push(ours);
      const rows = [{ ...row(set, ours, target, SET_SLACK), peer: await peerFigures(set) }];
      if (found.length < all.length) return rows;
      return [...rows, row("mean", mean(found), mean(Object.values(targets)), MEAN_SLACK)];
    },
  }));
}
