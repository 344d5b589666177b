import { InputError } from "../../catalog/errors.ts";
import { type Item, itemText, type Signal } from "../../catalog/item.ts";
import { foldOf, hashText } from "../../learn/folds.ts";
import { openKernel } from "../../learn/logistic-kernel.ts";
import { spread } from "../../learn/sample.ts";
import { GIST } from "../../signals/encoder-specs.ts";
import { itemKey } from "../../signals/item-key.ts";
import { splitWords } from "../../signals/words/tokens.ts";
import type { Context, Example, TrainingSet, TrainSettings } from "../method.ts";
import { nameDocuments } from "./documents.ts";
import { type Learner, type Lesson, UNLABELLED } from "./learner.ts";
import { learnTerms } from "./terms.ts";
import { meaningView, pictureView, sharedView, type VectorSource, type VectorView } from "./views.ts";

/** How a model turns items into views, and classes into categories. */
export interface Reading {
  /** For each class, its index in the taxonomy. */
  readonly categories: Int32Array;
  /** The columns of the boolean text features. With a text encoder they only tell which words are familiar. */
  readonly terms: readonly string[];
  readonly meaning?: VectorSource;
  readonly picture?: VectorSource;
  readonly signals: readonly Signal[];
}

// A stacker has the square of this many weights, twice over.
const MOST_CATEGORIES = 2000;
// 64 MB. Past it, the rarest terms are left out.
const MOST_TEXT_WEIGHTS = 2 ** 24;
const MOST_UNLABELLED = 20_000;
const ONE_IN_S = 3;

/** The lesson's first rows are the examples, and `keys` are theirs. */
export async function prepareLesson(
  learner: Learner,
  set: TrainingSet,
  settings: TrainSettings,
  { features, runtime }: Context,
): Promise<{ lesson: Lesson; reading: Reading; keys: string[] }> {
  const documents = documentsOf(set, learner);
  const categories = Int32Array.from(new Set(documents.map((document) => document.categories[0]))).sort();
  if (categories.length > MOST_CATEGORIES) {
    throw new InputError(
      `This method takes up to ${MOST_CATEGORIES} categories, and there are ${categories.length}. ` +
        "Use the default method, or a part of the taxonomy (--depth, --branch).",
    );
  }
  const unlabelled = learner.usesUnlabelled ? spread(set.unlabelled, MOST_UNLABELLED) : [];
  const items = [...documents.map(({ item }) => item), ...unlabelled];
  const texts = items.map(itemText);
  const present = texts.map((text) => splitWords(text).length > 0);
  const encoders = settings.features === "encoders";
  const textSignal = encoders ? "meaning" : "words";
  const taught = (view?: { present: readonly boolean[] }): boolean =>
    !!view?.present.slice(0, documents.length).includes(true);

  const readsText = learner.reads.includes("text") && settings.signals.includes(textSignal) && taught({ present });
  const limit = Math.floor(MOST_TEXT_WEIGHTS / categories.length);
  const { terms, rows } = learnTerms(readsText ? texts.slice(0, encoders ? documents.length : undefined) : [], limit);
  const readMeaning = async (): Promise<VectorView> => {
    const names = set.taxonomy.categories.map(({ path }) => path);
    const encoder = await features.chooseTextEncoder(texts, names);
    if (!encoder) throw new InputError("--features encoders needs the text encoder, which is not available.");
    return meaningView(items, present, { encoder }, features);
  };
  const readPictures = async (): Promise<VectorView | undefined> => {
    if (!learner.reads.includes("picture") || !settings.signals.includes("picture")) return undefined;
    if (!documents.some(({ item }) => item.picture)) return undefined;
    const source = { encoder: encoders ? await features.choosePictureEncoder() : GIST };
    const view = await pictureView(
      items.map(({ picture }) => picture),
      source,
      features,
    );
    return taught(view) ? view : undefined;
  };
  const [meaning, picture] = await Promise.all([readsText && encoders ? readMeaning() : undefined, readPictures()]);
  const text = readsText ? (meaning ?? { sparse: rows, present }) : undefined;
  if (!text && !picture) {
    const needed = learner.reads.map((name) => (name === "text" ? textSignal : name)).join(" or ");
    throw new InputError(`This method reads the signal ${needed}, which no example has or --signals leaves out.`);
  }

  const classOf = new Map([...categories].map((category, label) => [category, label]));
  const labels = Int32Array.from(items, (_, row) => classOf.get(documents[row]?.categories[0]) ?? UNLABELLED);
  const keys = set.examples.map(({ item }) => itemKey(item));
  const inS = [
    ...splitExamples(keys, labels),
    ...documents.slice(keys.length).map(() => false),
    ...unlabelled.map(fallsInS),
  ];
  const views = { text: text && sharedView(text), picture: picture && sharedView(picture) };
  const signals = [...(text ? [textSignal] : []), ...(picture ? ["picture"] : [])] as Signal[];
  return {
    lesson: { views, classes: categories.length, labels, inS, pairs: settings.pairs, runtime, kernel: openKernel() },
    reading: { categories, terms, meaning: meaning?.source, picture: picture?.source, signals },
    keys,
  };
}

/** Examples, then pages, then names. Of a taxonomy too large to take whole, the categories with examples are kept. */
function documentsOf(set: TrainingSet, learner: Learner): Example[] {
  const given = [...set.examples, ...set.pages];
  const takesNames = learner.reads.includes("text") && set.taxonomy.categories.length <= MOST_CATEGORIES;
  return takesNames || given.length === 0 ? [...given, ...nameDocuments(set)] : given;
}

/** Splits each category alike, its first example going to B. Duplicates stay together. */
function splitExamples(keys: readonly string[], labels: Int32Array): boolean[] {
  const hashes = keys.map(hashText);
  const seen = new Map<number, number>();
  const sides = new Map<string, boolean>();
  for (const row of [...keys.keys()].sort((a, b) => hashes[a] - hashes[b])) {
    if (sides.has(keys[row])) continue;
    const position = seen.get(labels[row]) ?? 0;
    seen.set(labels[row], position + 1);
    sides.set(keys[row], position % ONE_IN_S === 1);
  }
  return keys.map((key) => sides.get(key) === true);
}

function fallsInS(item: Item): boolean {
  return foldOf(itemKey(item), ONE_IN_S) === 0;
}
