import { expect, test } from "vitest";
import { BLOCK } from "../../learn/margin.ts";
import { largestGap, range, seeded, signedFloats } from "../../learn/random.testing.ts";
import { scoringKernel } from "../../learn/scoring-kernel.ts";
import { forEntries } from "../../learn/sparse-rows.ts";
import { WordTerms } from "../../methods/cascade/word-terms.ts";
import { wordsModel } from "../../methods/cascade/words-model.ts";
import { packTexts, placeTexts } from "./pack.ts";
import { foldText, splitWords } from "./tokens.ts";
import { fingerprints, wordRows } from "./vocabulary.ts";

// The hashes and weights are part of the model file's format. They are restated here so that no change goes unseen.

function mix(hash) {
  const spread = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  return (spread ^ (spread >>> 13)) >>> 0;
}
const hashOf = (text, seed) =>
  mix(range(text.length).reduce((hash, at) => Math.imul(hash ^ text.charCodeAt(at), 0x01000193), seed));

/** Each distinct word and pair of an item, with its squared weight and its features' sizes. */
function plainTerms({ title, description = "" }) {
  const terms = new Map();
  const add = (hash, weight, features) =>
    terms.set(hash, { weight: weight + (terms.get(hash)?.weight ?? 0), features });
  const addPair = (first, second, weight) => {
    const hash = mix((Math.imul(first, 0x9e3779b1) + second) | 0);
    add(hash, weight, [[hash, 0.5]]);
  };
  for (const [field, text] of (title ? [title, description] : [description]).entries()) {
    const weight = field === 0 ? 1 : 0.25;
    const hashes = splitWords(text).map((word) => {
      const hash = (hashOf(word, 0x811c9dc5) | 1) >>> 0;
      const padded = ` ${word.slice(0, 48)} `;
      const grams = [2, 3, 4].flatMap((n) =>
        range(Math.max(0, padded.length - n + 1)).map((at) => padded.slice(at, at + n)),
      );
      add(hash, weight, [[hash, 0.7], ...grams.map((gram) => [hashOf(gram, 0x2545f491), grams.length ** -0.25])]);
      return hash;
    });
    for (const at of range(hashes.length).slice(1)) addPair(hashes[at - 1], hashes[at], weight);
    if (field > 0 || hashes.length === 0) continue;
    addPair(0, hashes[0], 0.64);
    addPair(hashes.at(-1), 0, 0.64);
  }
  return [...terms.values()];
}

function plainRow(item, rarityOf) {
  const entries = plainTerms(item).flatMap(({ weight, features }) =>
    features.map(([hash, size]) => [hash, Math.sqrt(weight) * size * rarityOf(hash)]),
  );
  const length = Math.hypot(...entries.map(([, value]) => value));
  return entries.map(([hash, value]) => [hash, value / length]);
}

const ITEMS = [
  { title: "Steel kettle, 1.7 l", description: "A kettle of steel" },
  { title: "kettle kettle KETTLE" },
  { title: "???" },
  { title: "", description: "banana toaster" },
  { title: "洗衣机 Стиральная\0машина" },
  { title: `x ${"abcdefghij".repeat(7)}` },
];
const { items, terms, vocabulary } = wordRows(ITEMS);
const featureOf = new Map(Array.from(vocabulary.hashes, (hash, feature) => [hash, feature]));
const allHashes = ITEMS.flatMap(plainTerms).flatMap(({ features }) => features.map(([hash]) => hash));
function rarityOf(hash) {
  const uses = Math.min(ITEMS.length, allHashes.filter((other) => other === hash).length || 1);
  return 1 + Math.log((1 + ITEMS.length) / (1 + uses));
}

test("the rows are the TF-IDF of words, pairs and n-grams that plain TypeScript gives", () => {
  expect(new Set(vocabulary.hashes)).toEqual(new Set(allHashes));
  for (const [at, item] of ITEMS.entries()) {
    const [found, expected] = range(2).map(() => new Float64Array(terms.columns));
    forEntries(items, at, (term, outer) =>
      forEntries(terms, term, (feature, inner) => {
        found[feature] += outer * inner;
      }),
    );
    for (const [hash, value] of plainRow(item, rarityOf)) expected[featureOf.get(hash)] += value;
    expect(largestGap(found, expected)).toBeLessThan(1e-5);
  }
});

test.each([2, 64])("scoring with a cache of %i words gives the rows times the weights", (slots) => {
  // Every fifth feature has a weight for each category, and so a dense row. The others have one weight.
  const count = 38;
  const cells = range(terms.columns * count).filter((at) => {
    const feature = Math.floor(at / count);
    return feature % 5 === 0 || at % count === feature % count;
  });
  const values = signedFloats(cells.length, seeded("weights"));
  const weights = new Map(cells.map((cell, at) => [cell, values[at]]));
  const lists = range(count).map((category) => {
    const own = cells.filter((cell) => cell % count === category);
    return {
      places: Int32Array.from(own, (cell) => Math.floor(cell / count) * BLOCK),
      values: Float32Array.from(own, (cell) => weights.get(cell)),
      categories: Int32Array.of(category),
    };
  });
  const model = wordsModel(vocabulary, count, lists, []);
  const kernel = scoringKernel();
  const scores = kernel.reserve(160);
  const { figures } = new WordTerms(kernel, scores, model, { families: new Int32Array(count) });
  kernel.call.setCache(kernel.reserve((slots + 1) * 32), kernel.reserve((slots + 1) * 160), slots);

  const asked = [...ITEMS, { title: "unseen steely kettles" }, ...ITEMS, ...ITEMS];
  let text = placeTexts(kernel, foldText(packTexts(asked)));
  for (const item of asked) {
    text = kernel.call.scoreWords(text, scores, figures);
    const entries = plainRow(item, rarityOf);
    const expected = range(count).map((category) =>
      entries.reduce(
        (sum, [hash, value]) => sum + value * (weights.get(featureOf.get(hash) * count + category) ?? 0),
        0,
      ),
    );
    expect(largestGap(kernel.view(Float32Array, scores, count), expected)).toBeLessThan(2e-4);
  }
});

test("fingerprints are equal for one text however it is written, and 0 for none", () => {
  const titles = ["Crème kettle", " CREME,\tkettle! ", "kettle crème", "crème kettles", "???", ""];
  const [first, same, reordered, other, ...empty] = fingerprints(titles.map((title) => ({ title })));
  expect(same).toBe(first);
  expect(new Set([0, first, reordered, other]).size).toBe(4);
  expect(empty).toEqual([0, 0]);
});

test("words keep their numbers over many batches of long texts, of which the first 512 words are read", () => {
  const wordsOf = (item) => range(700).map((at) => `w${(item + at) % 1000}`);
  const long = wordRows(range(300).map((item) => ({ title: wordsOf(item).join(" ") })));
  const distinct = 299 + 512;
  // The words, the pairs of neighbours, and each item's first and last word as edges.
  expect(long.terms.rows).toBe(distinct + (distinct - 1) + 2 * 300);
  expect(long.items.indexes.length).toBe(300 * (512 + 511 + 2));
});
