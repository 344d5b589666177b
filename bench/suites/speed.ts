import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { number } from "../../src/catalog/figures.ts";
import { type Run, steady, timeProcess } from "../process.ts";
import { type DataSet, enlarged, openSet, readTable, withoutCategory, writeTable } from "../sets.ts";
import { withSlowPictures } from "../slow-pictures.ts";
import { freshFile, type Peer, type Sorted, sortedByPeer, sortedFrom, trainedPeer } from "../sorting.ts";
import { type Contender, speedRow } from "../speed-row.ts";
import type { Bench, Measure, Row } from "../suite.ts";

const WORDS = ["--signals", "words"];
const SHOPIFY = "taxonomies/shopify-categories.en.txt";

export default function speed(bench: Bench): Measure[] {
  const measure = (id: string, set: string | undefined, run: (bench: Bench) => Promise<Row>): Measure => ({
    id,
    set,
    run: () => run(bench),
  });
  return [
    measure("1", "fairprice", classifyMillion),
    measure("2", "fairprice", trainHundredThousand),
    measure("3", "mwpd", trainLongTexts),
    measure("4", "pricerunner", () => classifySaved(bench, "pricerunner")),
    measure("5", "coldstorage", () => classifySaved(bench, "coldstorage", 1000)),
    measure("6", "coldstorage", trainDefault),
    measure("7", undefined, help),
    measure("8", "coldstorage", trainAndClassify),
    measure("9", "fairprice", classifyFromNames),
    measure("11", "coldstorage", classifySlowPictures),
  ];
}

function trained(
  bench: Bench,
  examples: string,
  options: readonly string[] = [],
): Promise<{ run: Run; model: string }> {
  return bench.once(`timed train ${examples} ${options}`, async () => {
    const model = freshFile(bench.scratch, "model");
    return {
      run: await steady(() => bench.shelfmark(["train", examples, ...options, "--no-cache", "-o", model])),
      model,
    };
  });
}

function timedClassify(bench: Bench, items: string, options: readonly string[], output: string): Promise<Run> {
  return steady(() => bench.shelfmark(["classify", items, ...options, "--no-cache", "-o", output]));
}

function sorted(bench: Bench, set: DataSet, options: readonly string[]): Promise<Sorted> {
  return bench.once(`timed classify ${set.items} ${options}`, async () => {
    const output = freshFile(set.folder, "csv");
    return sortedFrom(await timedClassify(bench, set.items, options, output), output, set);
  });
}

async function sortedBySaved(bench: Bench, set: DataSet, options: readonly string[] = []): Promise<Sorted> {
  return sorted(bench, set, ["--model", (await trained(bench, set.train, options)).model, ...options]);
}

/** Both sides' accuracy on the set's real split, joined to runs that may have been on a larger file. */
async function contenders(
  bench: Bench,
  name: string,
  peer: Peer,
  runs: readonly [ours: Run, peer: Run],
): Promise<[Contender, Contender & { name: string }]> {
  const set = await openSet(bench, name);
  const ours = await sortedBySaved(bench, set, peer === "fasttext" ? WORDS : []);
  const theirs = await sortedByPeer(bench, peer, set);
  return [
    { run: runs[0], accuracy: ours.accuracy },
    { run: runs[1], accuracy: theirs.accuracy, name: peer },
  ];
}

/** A set, once both sides have downloaded their encoders, so that no timing includes that. */
async function withEncoders(bench: Bench, name: string): Promise<DataSet> {
  await bench.once("encoders", async () => {
    const { folder, train } = await openSet(bench, "coldstorage");
    const examples = writeTable(freshFile(folder, "csv"), readTable(train).slice(0, 40));
    await trained(bench, examples);
    await trainedPeer(bench, "embeddings", examples);
  });
  return openSet(bench, name);
}

async function classifyMillion(bench: Bench): Promise<Row> {
  const examples = await enlarged(bench, 100_000);
  const items = writeTable(
    freshFile(bench.scratch, "csv"),
    withoutCategory(readTable(await enlarged(bench, 1_000_000))),
  );
  const output = freshFile(bench.scratch, "csv");
  const ours = await timedClassify(
    bench,
    items,
    ["--model", (await trained(bench, examples, WORDS)).model, ...WORDS],
    output,
  );
  const { model } = await trainedPeer(bench, "fasttext", examples);
  const peer = await bench.python("peers.py", ["fasttext", "classify", items, model, output]);
  const both = await contenders(bench, "fairprice", "fasttext", [ours, peer]);
  return speedRow("classify 1,000,000 rows, saved model, `--signals words`", ...both, { times: 3, megabytes: 400 });
}

async function trainings(bench: Bench, examples: string, peer: Peer): Promise<[Run, Run]> {
  const ours = await trained(bench, examples, peer === "fasttext" ? WORDS : []);
  return [ours.run, (await trainedPeer(bench, peer, examples)).run];
}

async function trainHundredThousand(bench: Bench): Promise<Row> {
  const runs = await trainings(bench, await enlarged(bench, 100_000), "fasttext");
  const both = await contenders(bench, "fairprice", "fasttext", runs);
  return speedRow("train on 100,000 rows, `--signals words`", ...both, { times: 2 });
}

async function trainLongTexts(bench: Bench): Promise<Row> {
  const runs = await trainings(bench, (await openSet(bench, "mwpd")).train, "fasttext");
  const both = await contenders(bench, "mwpd", "fasttext", runs);
  return speedRow("train on mwpd, `--signals words`", ...both, { times: 2, megabytes: 800 });
}

async function classifySaved(bench: Bench, name: string, megabytes?: number): Promise<Row> {
  const set = await withEncoders(bench, name);
  const ours = await sortedBySaved(bench, set);
  const peer = { ...(await sortedByPeer(bench, "embeddings", set)), name: "embeddings" };
  return speedRow(`classify ${name}, saved default model`, ours, peer, { times: 10, megabytes });
}

async function trainDefault(bench: Bench): Promise<Row> {
  const runs = await trainings(bench, (await withEncoders(bench, "coldstorage")).train, "embeddings");
  const both = await contenders(bench, "coldstorage", "embeddings", runs);
  return speedRow("train the default model on coldstorage", ...both, { times: 4 });
}

async function help(bench: Bench): Promise<Row> {
  const ours = await steady(() => bench.shelfmark(["--help"]), 15);
  const bare = await steady(() => timeProcess(process.execPath, ["-e", "0"]), 15);
  return speedRow("`--help`", { run: ours }, { run: bare, name: "`node -e 0`" }, { times: 1 / 3 });
}

async function trainAndClassify(bench: Bench): Promise<Row> {
  const set = await withEncoders(bench, "coldstorage");
  const ours = await sorted(bench, set, ["--examples", set.train]);
  const training = (await trainedPeer(bench, "embeddings", set.train)).run;
  const { run, accuracy } = await sortedByPeer(bench, "embeddings", set);
  const whole = {
    ...run,
    seconds: training.seconds + run.seconds,
    megabytes: Math.max(training.megabytes, run.megabytes),
  };
  const peer = { run: whole, accuracy, name: "embeddings, train and classify" };
  return speedRow("`classify --examples` on coldstorage, with self-training", ours, peer, { times: 5 });
}

async function classifyFromNames(bench: Bench): Promise<Row> {
  const { folder, items } = await withEncoders(bench, "fairprice");
  const lines = readFileSync(join(bench.data, SHOPIFY), "utf8").split("\n", bench.small ? 200 : undefined);
  const categories = lines.flatMap((line) => /^gid:\S+\s+: (.+)/.exec(line)?.[1] ?? []);
  const [taxonomy, names] = [freshFile(folder, "txt"), freshFile(folder, "txt")];
  writeFileSync(taxonomy, lines.join("\n"));
  writeFileSync(names, categories.join("\n"));
  const ours = await timedClassify(bench, items, ["--taxonomy", taxonomy], freshFile(folder, "csv"));
  const peer = {
    run: await bench.python("peers.py", ["embeddings", "encode", items, names]),
    name: "PyTorch, only encoding",
  };
  const work = `fairprice into Shopify's ${number(categories.length)} categories, from their names`;
  return speedRow(work, { run: ours }, peer, { times: 3, megabytes: 1500 });
}

async function classifySlowPictures(bench: Bench): Promise<Row> {
  const set = await withEncoders(bench, "coldstorage");
  const local = { ...(await sortedBySaved(bench, set)), name: "local files" };
  const { model } = await trained(bench, set.train);
  const ours = await sorted(bench, await withSlowPictures(bench, set, 100), [
    "--model",
    model,
    "--allow-private-hosts",
  ]);
  return speedRow("classify coldstorage, its pictures on a server that waits 100 ms", ours, local, { times: 1 / 1.3 });
}
