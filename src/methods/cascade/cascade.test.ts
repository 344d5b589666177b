import { expect, test } from "vitest";
import { range, seeded, signedFloats } from "../../learn/random.testing.ts";
import { testFeatures } from "../../signals/features.testing.ts";
import { fitModel } from "../../tasks/fit.ts";
import { accuracy, KITCHEN, offers, pathsOf, unlabelled } from "../../tasks/kitchen.testing.ts";
import { decodeModel, encodeModel } from "../../tasks/model-file.ts";
import { openSorter } from "../../tasks/sorter.ts";
import { summariseModel } from "../../tasks/train.ts";
import { buildTrainingSet, inferTaxonomy } from "../../tasks/training-set.ts";

const PATHS = Object.keys(KITCHEN);
const COLUMNS = 32;
/** What another merchant calls each category's goods. No example has these words. */
const FOREIGN = ["hervidor", "percolador", "grillepain", "mikrowelle", "frullatore", "koelkast"];

/** A picture's name says which category it shows. */
const pictured = (items) => items.map((item) => ({ ...item, picture: `/${PATHS.indexOf(item.labels[0])}/${item.id}` }));
const shopOf = (listsOf) => Object.fromEntries(PATHS.map((path, at) => [path, listsOf(at, KITCHEN[path])]));
const foreign = (seed, count) => offers(seed, count, { shop: shopOf((at) => [FOREIGN[at]]) });

/** Made-up vectors: noise, in which a picture's category raises one column by `clarity`. Texts are only noise. */
function open({ threads = 1, clarity = 4, meaning = false } = {}) {
  const opened = [];
  const vectors = (keys, raised) => {
    const values = new Float32Array(keys.length * COLUMNS);
    for (const [at, key] of keys.entries()) {
      const noise = signedFloats(COLUMNS, seeded(key));
      values.set(
        noise.map((value, column) => value + raised(key, column)),
        at * COLUMNS,
      );
    }
    return { rows: keys.length, columns: COLUMNS, values, problems: keys.map(() => undefined) };
  };
  const encoder = { name: "made up", revision: "1", precision: "float" };
  const features = {
    chooseTextEncoder: async () => (meaning ? encoder : undefined),
    choosePictureEncoder: async () => encoder,
    texts: async (_, texts) => vectors(texts, () => 0),
    async pictures(_, pictures) {
      opened.push(...pictures);
      return vectors(pictures, (picture, column) => (column % (COLUMNS / 2) === Number(picture[1]) ? clarity : 0));
    },
  };
  const context = { runtime: testFeatures({ threads }).runtime, features };
  return {
    opened,
    async learn(labelled, items = [], taxonomy?) {
      const set = buildTrainingSet({ labelled, unlabelled: unlabelled(items), taxonomy });
      return decodeModel(encodeModel(await fitModel(set, {}, context)));
    },
    sort: (model, items, options = {}) => openSorter(model, options, context)(unlabelled(items)),
  };
}

const examples = pictured(offers("example", 240, { terse: 0.3 }));
const items = pictured(offers("item", 300, { terse: 0.3 }));
const isTerse = ({ title }) => title.split(" ").length === 3;

test("a picture is opened when the words leave doubt, seldom otherwise, and always when thorough", async () => {
  const { learn, sort, opened } = open();
  const model = await learn(examples);
  opened.length = 0;
  const results = await sort(model, items, { explain: true });
  expect(accuracy(results, items)).toBeGreaterThan(0.97);
  expect(opened).toEqual(
    items.filter((_, at) => results[at].signals.includes("picture")).map(({ picture }) => picture),
  );
  const shareOpened = (some) => some.filter(({ picture }) => opened.includes(picture)).length / some.length;
  expect(shareOpened(items.filter(isTerse))).toBeGreaterThan(0.95);
  expect(shareOpened(items.filter((item) => !isTerse(item)))).toBeLessThan(0.3);
  expect(results[items.findIndex(isTerse)].explanation.decidedBy).toBe("picture");

  opened.length = 0;
  await sort(model, items, { signals: ["words"] });
  expect(opened).toEqual([]);
  await sort(model, items, { thorough: true });
  expect(opened).toHaveLength(items.length);
});

test("signals that are only noise are dropped, with a note, and are not read again", async () => {
  const { learn, sort, opened } = open({ clarity: 0, meaning: true });
  const model = await learn(examples, items);
  expect(model.signals).toEqual(["words"]);
  for (const signal of ["meaning", "picture"]) expect(model.notes.join()).toMatch(`The ${signal} signal did not help`);
  await sort(model, items, { thorough: true });
  expect(opened.filter((picture) => picture.includes("item"))).toEqual([]);
});

test("a row's result is the same alone, among many and among them reversed", async () => {
  const { learn, sort } = open({ threads: 2, clarity: 1.5 });
  const model = await learn(examples, items.slice(0, 150));
  for (const options of [{}, { thorough: true }]) {
    const together = await sort(model, items, options);
    expect((await sort(model, items.toReversed(), options)).toReversed()).toEqual(together);
    for (const at of [0, 1, 2, 3, 4, 129, 200, 299, items.findIndex(isTerse)]) {
      expect(await sort(model, [items[at]], options)).toEqual([together[at]]);
    }
  }
});

test("the model is the same, byte for byte, on one thread and on two", async () => {
  const [one, two] = await Promise.all([1, 2].map((threads) => open({ threads, clarity: 1.5 }).learn(examples, items)));
  expect(one.signals).toEqual(["words", "picture"]);
  expect(encodeModel(two).equals(encodeModel(one))).toBe(true);
});

test("forty copies of an example change neither the estimated accuracy nor what is suggested", async () => {
  const { learn, sort } = open();
  const plain = offers("example", 120, { terse: 0.4 });
  const original = plain.find(isTerse);
  const copies = range(40).map((at) => ({
    ...original,
    id: `copy ${at}`,
    title: at % 2 ? original.title.toUpperCase() : original.title,
  }));
  const [without, withCopies] = [await learn(plain), await learn([...plain, ...copies])];
  const { estimatedAccuracy } = summariseModel(without, {});
  // Only luck gets a terse title right: 0.6 + 0.4 / 6.
  expect(Math.abs(estimatedAccuracy - 0.67)).toBeLessThan(0.1);
  expect(summariseModel(withCopies, {}).estimatedAccuracy).toBe(estimatedAccuracy);
  expect(await sort(withCopies, items)).toEqual(await sort(without, items));
});

test("copies of one title with pictures of their own do not raise the estimate either", async () => {
  const { learn } = open({ clarity: 0.7 });
  const original = examples.find((item) => !isTerse(item));
  const copies = pictured(range(40).map((at) => ({ ...original, id: `copy ${at}` })));
  const few = examples.slice(0, 90);
  const [without, withCopies] = [await learn(few), await learn([...few, ...copies])].map((model) =>
    summariseModel(model, {}),
  );
  expect(withCopies.estimatedAccuracy).toBeLessThan(without.estimatedAccuracy + 0.03);
});

test("self-training follows new vocabulary, and says why it stopped", async () => {
  const { learn, sort } = open();
  const known = offers("example", 60);
  const bilingual = offers("bilingual", 180, { shop: shopOf((at, [nouns]) => [FOREIGN[at], nouns]) });
  const asked = foreign("asked", 60);
  expect(accuracy(await sort(await learn(known), asked), asked)).toBeLessThan(0.55);
  const taught = await learn(known, bilingual);
  expect(accuracy(await sort(taught, asked), asked)).toBeGreaterThan(0.9);
  expect(taught.notes.join()).toMatch(/Self-training .* stopped because \w+/);
});

test("the words alone know what the pictures taught", async () => {
  const { learn, sort } = open();
  const asked = foreign("asked", 60);
  const score = async (model) => accuracy(await sort(model, asked, { signals: ["words"] }), asked);
  const few = examples.slice(0, 60);
  expect(await score(await learn(few))).toBeLessThan(0.55);
  expect(await score(await learn(few, pictured(foreign("unlabelled", 180))))).toBeGreaterThan(0.9);
});

test("on items that say nothing, self-training lets no category take over and suggests next to none", async () => {
  const { learn, sort } = open();
  const known = [...offers("example", 60), ...offers("more", 20, { shop: { [PATHS[0]]: KITCHEN[PATHS[0]] } })];
  const blank = offers("blank", 300, { terse: 1 });
  const largestShare = (results) =>
    Math.max(...PATHS.map((path) => pathsOf(results).filter((one) => one === path).length)) / results.length;
  const [before, after] = [await sort(await learn(known), blank), await sort(await learn(known, blank), blank)];
  expect(largestShare(after)).toBeLessThan(largestShare(before) + 0.25);
  expect(after.filter(({ status }) => status === "suggested").length).toBeLessThan(15);
});

test("a saved model is no surer of the items that taught it than of others like them", async () => {
  const { learn, sort } = open();
  const [seen, unseen] = ["seen", "unseen"].map((seed) => offers(seed, 300, { terse: 0.5 }));
  const model = await learn(offers("example", 60, { terse: 0.3 }), seen);
  const meanConfidence = async (some) => {
    const results = await sort(model, some.filter(isTerse));
    return results.reduce((sum, { confidence }) => sum + confidence, 0) / results.length;
  };
  expect(await meanConfidence(seen)).toBeLessThan((await meanConfidence(unseen)) + 0.03);
});

test("photos without captions, sorted from names alone, go to review with no explanation", async () => {
  const { learn, sort } = open();
  const photos = items.slice(0, 8).map((item) => ({ ...item, title: "" }));
  const results = await sort(await learn([], photos, inferTaxonomy(examples)), photos, { explain: true });
  expect(results.map(({ status, explanation }) => [status, explanation])).toEqual(Array(8).fill(["review", undefined]));
});

test("a thread that sorts with three models in turn, and trains between, gives each one's own results", async () => {
  const { learn, sort } = open();
  const models = [];
  const expected = [];
  for (const seed of ["a", "b", "c"]) {
    models.push(await learn(pictured(offers(seed, 60))));
    expected.push(await open().sort(models.at(-1), items));
  }
  for (const at of [0, 1, 0, 2, 1, 0]) {
    expect(await sort(models[at], items)).toEqual(expected[at]);
    if (at === 1) await learn(examples.slice(0, 30));
  }
});
