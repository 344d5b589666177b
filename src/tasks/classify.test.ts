import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { tempFolder } from "../../test/cli.ts";
import { needHub } from "../../test/needs.ts";
import { openCatalogue } from "../formats/open-catalogue.ts";
import { range, seeded } from "../learn/random.testing.ts";
import { classify } from "./classify.ts";
import {
  accuracy,
  KITCHEN,
  KITCHEN_TAXONOMY,
  offers,
  offline,
  pathsOf,
  readRows,
  titled,
  toCsv,
  unlabelled,
} from "./kitchen.testing.ts";
import { train } from "./train.ts";

const examples = offers("example", 180);
const truths = offers("item", 60);
const items = unlabelled(truths);
const file = (name, text) => ({ name, bytes: Buffer.from(text) });
const verdicts = (results) => results.map(({ category, confidence, status }) => [category?.path, confidence, status]);

describe.each(["without encoders", "with encoders"])("%s", (kind) => {
  const optionsFor = async (context) =>
    kind === "without encoders" ? offline() : needHub(context).then(() => ({ threads: 1 }));

  test("empty, senseless and foreign offers go to review, in training and with a saved model", async (context) => {
    const options = await optionsFor(context);
    const odd = titled("", "???", "qzxv wkkj", "garden hose 25 m");
    const { model } = await train(examples, options);
    expect(model.signals.includes("meaning")).toBe(kind === "with encoders");
    for (const source of [{ examples }, { model }]) {
      const { results } = await classify([...odd, ...items], { ...options, ...source });
      expect(results.slice(0, 4).map(({ status, reviewReason }) => `${status}, ${reviewReason}`)).toEqual([
        "review, empty",
        "review, empty",
        "review, unfamiliar",
        "review, unfamiliar",
      ]);
      expect(results[0].category).toBeUndefined();
      expect(accuracy(results.slice(4), truths)).toBe(1);
      expect(results.filter(({ status }) => status === "suggested").length).toBeGreaterThan(50);
    }
  });

  test("a foreign offer goes to review though its numbers and units are typical of one category", async (context) => {
    const shop = {
      ...KITCHEN,
      "Cooking > Microwaves": [KITCHEN["Cooking > Microwaves"][0], "25 l,20 l 1 m cable,25 litre"],
    };
    const known = offers("example", 180, { shop, terse: 0.08 });
    const { results } = await classify(titled("garden hose 25 m"), { ...(await optionsFor(context)), examples: known });
    expect(results[0].reviewReason).toBe("unfamiliar");
  });

  test("a quoted line break or tab gives one row, with the answer that a space gives", async (context) => {
    const options = await optionsFor(context);
    const output = join(tempFolder(), "sorted.csv");
    const titles = [" ", "\n", "\r\n", "\t"].map((gap) => `Elva jug${gap}kettle toaster`);
    await classify(file("items.csv", toCsv(titled(...titles))), { ...options, examples, thorough: true, output });
    const rows = readRows(output);
    expect(rows.map(({ title }) => title)).toEqual(titles);
    expect(new Set(rows.map((row) => `${row.predicted_category} ${row.confidence}`)).size).toBe(1);
  });
});

test("the names of JavaScript's own properties are ordinary words, columns and categories", async () => {
  const names = ["constructor", "__proto__", "toString"];
  const rows = range(60).map((at) => `${names[at % 3]} n${at},a,b,c,${at < 21 ? names[at % 3] : ""}`);
  const output = join(tempFolder(), "sorted.csv");
  const catalogue = file("items.csv", [`title,${names},category`, ...rows].join("\n"));
  await classify(catalogue, offline({ output, explain: true, toLabel: 3 }));
  const { header } = await openCatalogue(output, {});
  expect(header.slice(1, 4)).toEqual(names);
  expect(readRows(output).map((row) => row.predicted_category)).toEqual(range(60).map((at) => names[at % 3]));
});

test("categories with one example, two or none can each be predicted", async () => {
  const rare = [
    { id: "a", title: "Fenn belgian waffle iron", labels: ["Baking > Irons"] },
    { id: "b", title: "Elva citrus press", labels: ["Preparing > Juicers"] },
    { id: "c", title: "Corvo slow citrus squeezer", labels: ["Preparing > Juicers"] },
  ];
  const wanted = ["Baking > Irons", "Preparing > Juicers", "Cleaning > Dishwashers"];
  const taxonomy = file("taxonomy.txt", [KITCHEN_TAXONOMY, ...wanted].join("\n"));
  const asked = titled("Gallo belgian waffle maker", "Alder citrus press", "Brixa slimline dishwasher");
  const { results } = await classify([...asked, ...items], offline({ examples: [...examples, ...rare], taxonomy }));
  expect(pathsOf(results.slice(0, 3))).toEqual(wanted);
});

test("two categories with one example each are enough, and nothing is suggested on so little", async () => {
  const { results, model } = await classify(
    titled("red kettle", "big toaster"),
    offline({
      examples: [
        { id: "a", title: "steel kettle", labels: ["A"] },
        { id: "b", title: "steel toaster", labels: ["B"] },
      ],
      precision: 0.3,
    }),
  );
  expect(pathsOf(results)).toEqual(["A", "B"]);
  expect(model.estimatedAccuracy).toBeNull();
  expect(results.map(({ status }) => status)).toEqual(["review", "review"]);
});

test("nothing is suggested while there are too few examples for an estimate", async () => {
  const few = offers("few", 16, { shop: { A: ["kettle"], B: ["toaster"] } });
  const { statuses, model } = await classify(unlabelled(few), offline({ examples: few, precision: 0.7 }));
  expect([model.estimatedAccuracy, statuses.suggested]).toEqual([null, 0]);
});

test("items find their places among 10,000 categories", async () => {
  const random = seeded("names");
  const word = () =>
    range(7)
      .map(() => "abcdefghijklmnopqrstuvwxyz"[Math.floor(26 * random())])
      .join("");
  const groups = range(100).map(word);
  const paths = range(10_000).map((at) => `${groups[at % 100]} > ${word()}`);
  const offer = (at) => ({ id: `${at}`, title: `new ${paths[at].split(" ")[2]} ${at % 7} kg`, labels: [paths[at]] });
  const wanted = [0, 15, 16, 4095, 4096, 8191, 9999].map(offer);
  const options = {
    taxonomy: file("taxonomy.txt", paths.join("\n")),
    examples: range(40).map((at) => offer(100 + 9 * at)),
  };
  const { results, model } = await classify(unlabelled(wanted), offline(options));
  expect(model.categories).toBe(10_000);
  expect(accuracy(results, wanted)).toBe(1);
});

test.each([
  ["Chinese", ["洗衣机", "电冰箱", "微波炉"], (noun, at) => `家用${noun}${at}公斤`],
  ["Japanese", ["せんたくき", "れいぞうこ", "トースター"], (noun, at) => `あたらしい${noun}${at}キロ`],
  ["Russian", ["Стиральная машина", "Холодильник", "Чайник"], (noun, at) => `${noun} белый ${at} кг`],
  ["Arabic", ["غسالة ملابس", "ثلاجة", "غلاية ماء"], (noun, at) => `${noun} ${at} كيلو`],
])("%s is learnt and sorted", async (_, nouns, titleOf) => {
  const all = range(120).map((at) => ({ id: `${at}`, title: titleOf(nouns[at % 3], at), labels: [`C${at % 3}`] }));
  const asked = [...all.slice(90), ...nouns.map((title, at) => ({ id: title, title, labels: [`C${at}`] }))];
  const { results, statuses } = await classify(unlabelled(asked), offline({ examples: all.slice(0, 90) }));
  expect(accuracy(results, asked)).toBe(1);
  expect(statuses.suggested).toBeGreaterThanOrEqual(27);
});

test("labelled rows are kept, and with ignoreLabels the result is that of the file without them", async () => {
  const labelled = items
    .with(0, { ...items[0], labels: ["Cooling > Fridges"] })
    .with(1, { ...items[1], labels: ["Garden > Hoses"] });
  const bare = file("bare.csv", `id,title\n${items.map(({ id, title }) => `${id},${title}`).join("\n")}`);
  const { model } = await train(examples, offline());
  for (const source of [{ examples }, { model }]) {
    const sort = (input, more = {}) => classify(input, offline({ ...source, ...more }));
    const { results, statuses } = await sort(file("items.csv", toCsv(labelled)));
    expect(verdicts(results.slice(0, 2))).toEqual([
      ["Cooling > Fridges", 1, "kept"],
      ["Garden > Hoses", 1, "kept"],
    ]);
    expect(statuses.kept).toBe(2);
    const ignored = await sort(file("items.csv", toCsv(labelled)), { ignoreLabels: true });
    expect(verdicts(ignored.results)).toEqual(verdicts((await sort(bare)).results));
  }
});

test("a shop's own category is text, though a leaf of the taxonomy has its name", async () => {
  const taxonomy = file("taxonomy.txt", "Work Safety > Goggles\nWinter Sports > Ski Masks\nWinter Sports > Sledges");
  const catalogue = file(
    "items.csv",
    "title,category\nAlpine ski mask for winter sports,Goggles\nWooden racer,Sledges",
  );
  const { results, columns, notes } = await classify(catalogue, offline({ taxonomy }));
  expect(pathsOf(results)).toEqual(["Winter Sports > Ski Masks", "Winter Sports > Sledges"]);
  expect(results.map(({ status }) => status)).toEqual(["review", "review"]);
  expect(columns.category).toBeUndefined();
  expect(notes.join()).toMatch(/"category".* text/);
});

test("names alone sort the items but suggest none, at any precision", async () => {
  const taxonomy = file("taxonomy.txt", KITCHEN_TAXONOMY);
  const { results, statuses, model } = await classify(items, offline({ taxonomy, precision: 0.5 }));
  expect(accuracy(results, truths)).toBeGreaterThan(0.85);
  expect(statuses.review).toBe(60);
  expect(model.estimatedAccuracy).toBeNull();
});

test("perItem gives items about that many categories, in training and with a saved model", async () => {
  const [known, asked] = [offers("known", 240, { terse: 0.4 }), unlabelled(offers("asked", 200, { terse: 0.4 }))];
  const { model } = await train(known, offline());
  for (const source of [{ examples: known }, { model }]) {
    const { results } = await classify(asked, offline({ ...source, perItem: 2 }));
    const others = results.flatMap(({ otherCategories }) => otherCategories).length / results.length;
    expect(Math.abs(others - 1)).toBeLessThan(0.25);
    for (const { category, otherCategories } of results) expect(otherCategories).not.toContain(category);
  }
});

test("an explanation names the deciding word as it was written, and the runner-up", async () => {
  const output = join(tempFolder(), "sorted.csv");
  await classify(titled("Elva TOASTER white"), offline({ examples, explain: true, output }));
  expect(readRows(output)[0].explanation).toMatch(/^words: TOASTER.*; runner-up: \w+ > (?!Toasters)/);
});

test("a group of unfamiliar offers is reported as a missing category, and ordinary offers raise no alarm", async () => {
  const hoses = unlabelled(offers("hose", 12, { shop: { Hoses: ["garden hose", "reel,nozzle,coupling"] } }));
  const { model } = await train(examples, offline());
  for (const source of [{ examples }, { model }]) {
    const { missingCategories } = await classify([...items, ...hoses], offline(source));
    expect(missingCategories).toMatchObject([{ words: expect.arrayContaining(["garden", "hose"]) }]);
    expect(missingCategories[0].items).toBeGreaterThanOrEqual(9);
  }
  expect((await classify(items, offline({ model }))).missingCategories).toEqual([]);
});

test("a saved model says when the items differ much from its examples, and only then", async () => {
  const { model } = await train(examples, offline());
  const isShifted = async (terse) =>
    (await classify(unlabelled(offers("new", 120, { terse })), offline({ model }))).shifted;
  expect([await isShifted(0), await isShifted(0.6)]).toEqual([false, true]);
});

test("last run's guesses keep their status and teach nothing, while a correction is kept", async () => {
  const previous = join(tempFolder(), "sorted.csv");
  await classify(items, offline({ examples, output: previous }));
  const before = readRows(previous);
  const returned = items.map((item, at) => ({
    ...item,
    labels: [at ? before[at].predicted_category : "Cooling > Fridges"],
  }));
  const { results, model } = await classify(returned, offline({ examples, previous }));
  expect(results.map(({ status }) => status)).toEqual(["kept", ...before.slice(1).map(({ status }) => status)]);
  expect(model.learntFrom.examples).toBe(examples.length + 1);
});

test.each([
  [[{ id: "1", name: "kettle" }], {}, /Item 0 needs a string/],
  [[{ id: "1", title: "kettle", labels: Object.keys(KITCHEN)[0] }], {}, /labels as a list/],
  [items, { precision: 95 }, /between 0 and 1/],
  [items, { signals: ["text"] }, /no signal "text"/],
  [items, { threads: 0 }, /number of threads is 0/],
  [items, { method: "svm" }, /no method "svm"/],
])("a program's wrong items or options get a message (%#)", async (given, options, message) => {
  await expect(classify(given, offline({ examples, ...options }))).rejects.toThrow(message);
});

test("an output that does not suit the catalogue is refused before any training", async () => {
  const steps = [];
  const options = { examples, toColumn: "Type", output: join(tempFolder(), "import.csv") };
  const run = classify(titled("kettle"), offline({ ...options, onProgress: ({ step }) => steps.push(step) }));
  await expect(run).rejects.toThrow(/--to-column goes with --for/);
  expect(steps.filter((step) => !step.startsWith("Reading"))).toEqual([]);
});
