import { describe, expect, it } from "vitest";
import { Taxonomy } from "../../catalog/taxonomy.ts";
import { fitModel } from "../../tasks/fit.ts";
import { decodeModel, encodeModel } from "../../tasks/model-file.ts";
import { openSorter } from "../../tasks/sorter.ts";
import { buildTrainingSet } from "../../tasks/training-set.ts";
import { estimatedAccuracy } from "../../trust/threshold.ts";
import { cdpf, text } from "./methods.ts";
import { CATEGORIES, offers, shopContext, unlabelled } from "./shop.testing.ts";

const examples = offers("e", 45);
const merchants = offers("m", 45, { merchant: true });
const set = buildTrainingSet({ labelled: examples, unlabelled: unlabelled(merchants) });
const fresh = offers("f", 25, { merchant: true });

async function trained(options, from = set, context = shopContext()) {
  const model = await fitModel(from, options, context);
  const sort = (items, how = {}) => openSorter(model, how, context)(unlabelled(items));
  const accuracy = async (how) =>
    (await sort(fresh, how)).filter(({ category }, at) => category?.path === fresh[at].labels[0]).length / fresh.length;
  return { model, context, sort, accuracy };
}

describe("where text confuses two categories and pictures do not", () => {
  it("text gets about half of those two right, and its trials say so", async () => {
    const { model, accuracy } = await trained({ method: "text" });
    expect(await accuracy()).toBeLessThan(0.85);
    expect(await accuracy()).toBeGreaterThan(0.65);
    expect(estimatedAccuracy(model.trials)).toBeLessThan(0.85);
    expect(model.trials).toHaveLength(examples.length);
  });

  it.each([50, "auto"])("CDPF with --pairs %s finds that pair and mends it", async (pairs) => {
    const { model, accuracy } = await trained({ method: "cdpf", pairs });
    const found = model.state.classifier.pairs.map(({ pair }) => pair.map((label) => CATEGORIES[label]));
    expect(found).toEqual([["Batteries", "Laptops"]]);
    expect(await accuracy()).toBe(1);
    const weights = cdpf.describe(model.state).byCategory;
    expect(weights.map(({ picture }) => picture > 0.1)).toEqual([true, false, true, false]);
  });

  it("CDPF++ leaves a text-only component that beats text, and opens no picture for it", async () => {
    const taught = await trained({ method: "cdpf++" });
    taught.context.opened.length = 0;
    const baseline = await (await trained({ method: "text" })).accuracy();
    expect(await taught.accuracy({ signals: ["words"] })).toBeGreaterThan(baseline + 0.15);
    expect(taught.context.opened).toEqual([]);
  });

  it("co-training teaches the text classifier the merchants' words", async () => {
    const { accuracy } = await trained({ method: "cotraining" });
    expect(await accuracy({ signals: ["words"] })).toBeGreaterThan(0.95);
  });

  it("says when the picture decided, and which words did otherwise", async () => {
    const { sort } = await trained({ method: "cdpf" });
    const twins = [0, 2].map((category) => ({ id: "1", title: "acer travelmate", picture: `/${category}/a.jpg` }));
    const [battery, laptop, mouse] = await sort([...twins, { id: "2", title: "nice mouse" }], { explain: true });
    expect([battery, laptop].map(({ explanation }) => explanation.decidedBy).sort()).toEqual(["picture", "words"]);
    expect(mouse.explanation).toEqual({ decidedBy: "words", words: ["mouse"] });
  });
});

describe.each(["text", "text++", "image", "concat", "pf", "pf++", "cotraining", "cdpf", "cdpf++"])("%s", (method) => {
  const readsText = method !== "image";
  const readsPictures = !method.startsWith("text");

  it.each(["paper", "encoders"])(
    "on %s features sorts the same once saved, in any order, on one thread",
    async (features) => {
      const { sort, accuracy } = await trained({ method, features });
      expect(await accuracy()).toBeGreaterThan(readsPictures && method !== "cotraining" ? 0.95 : 0.65);
      const again = await trained({ method, features }, set, shopContext(1));
      const loaded = openSorter(decodeModel(encodeModel(again.model)), {}, again.context);
      expect((await loaded(unlabelled(fresh).toReversed())).toReversed()).toEqual(await sort(fresh));
    },
  );

  it("sorts an item by what it has", async () => {
    const { sort } = await trained({ method });
    const [empty, unknown, broken, wordless] = await sort([
      { id: "1", title: "???" },
      { id: "2", title: "qzxv constructor" },
      { id: "3", title: "optical mouse", picture: "/broken.jpg" },
      { id: "4", title: "", picture: "/2/a.jpg" },
    ]);
    expect(empty).toMatchObject({ category: undefined, status: "review", reviewReason: "empty" });
    expect(unknown).toMatchObject({ status: "review", reviewReason: readsText ? "unfamiliar" : "empty" });
    expect(broken.category?.path).toBe(readsText ? "Mice" : undefined);
    expect(broken.pictureProblem).toBe(readsPictures && method !== "cotraining" ? "not a picture" : undefined);
    expect(wordless.category?.path).toBe(readsPictures ? "Laptops" : undefined);
  });
});

describe("training", () => {
  const withoutPictures = buildTrainingSet({ labelled: examples.map(({ picture: _, ...item }) => item) });

  it("falls back to the text, with a note, when no example has a picture", async () => {
    const { model } = await trained({ method: "cdpf++" }, withoutPictures);
    expect(model.signals).toEqual(["words"]);
    expect(model.notes[0]).toMatch(/No example's picture/);
    await expect(trained({ method: "image" }, withoutPictures)).rejects.toThrow(/reads the signal picture/);
  });

  it.each(["text", "pf", "cdpf"])("lets %s predict a category that is only in the taxonomy", async (method) => {
    const taxonomy = new Taxonomy({ entries: [...CATEGORIES, "Desk lamps"].map((name) => ({ names: [name] })) });
    const { sort } = await trained({ method }, buildTrainingSet({ labelled: examples, taxonomy }));
    expect((await sort([{ id: "1", title: "desk lamps" }]))[0].category.path).toBe("Desk lamps");
  });

  it("counts forty copies of an example as one trial", async () => {
    const labelled = [...examples, ...Array(40).fill(examples[0])];
    const { model } = await trained({ method: "text" }, buildTrainingSet({ labelled }));
    expect(model.trials).toHaveLength(examples.length);
  });

  it("lists the words that count most for each category", async () => {
    const { model } = await trained({ method: "text" });
    expect(text.strongestWords(model.state, 3)[3].sort()).toEqual(["mouse", "optical", "optical mouse"]);
  });

  it("refuses more categories than a stacker can hold", async () => {
    const taxonomy = new Taxonomy({ entries: Array.from({ length: 2001 }, (_, at) => ({ names: [`Kind ${at}`] })) });
    await expect(trained({ method: "pf" }, buildTrainingSet({ labelled: [], taxonomy }))).rejects.toThrow(/up to 2000/);
  });
});
