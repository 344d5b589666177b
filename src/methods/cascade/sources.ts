import { itemText } from "../../catalog/item.ts";
import type { Taxonomy } from "../../catalog/taxonomy.ts";
import { type Matrix, pickRows } from "../../learn/matrix.ts";
import { spread } from "../../learn/sample.ts";
import { centredSpace, whitenedSpace } from "../../learn/vector-space.ts";
import { GIST } from "../../signals/encoder-specs.ts";
import type { EncoderSpec, Features } from "../../signals/features.ts";
import type { VectorSignal } from "../../signals/item-vectors.ts";
import { type ItemVectors, readVectors, sourceOf } from "../../signals/item-vectors.ts";
import { chooseExemplars, type ExemplarSources, stack } from "./exemplars.ts";
import { nameVectors, withPages } from "./names.ts";
import type { Study } from "./study.ts";

/** What was read of the examples in one vector signal. */
export interface VectorSources extends ExemplarSources {
  /** The vectors of the examples that are held out for trials. */
  readonly checked: Matrix;
  /** Those of the unlabelled items, when all were read at once. */
  readonly items?: Matrix;
  readonly problems: readonly string[];
}

const LANGUAGE_SAMPLE = 2000;
/** The mean of a few items says little of the next, so the names fill up to this many. */
const MIN_CENTRE = 30;

async function readExamples(
  signal: VectorSignal,
  encoder: EncoderSpec,
  { examples: { list } }: Study,
  checked: number,
  features: Features,
): Promise<Pick<VectorSources, "known" | "checked" | "problems">> {
  const chosen = chooseExemplars(list);
  const rows = [...new Set([...Array(checked).keys(), ...chosen])];
  const sources = rows.map((at) => sourceOf(signal, list[at].item));
  const vectors: ItemVectors = await readVectors(signal, encoder, sources, features);
  const places = new Map(rows.map((at, place) => [at, place]));
  return {
    checked: pickRows(vectors, rows.slice(0, checked)),
    known: {
      vectors: pickRows(
        vectors,
        chosen.map((at) => places.get(at) as number),
      ),
      categories: chosen.map((at) => list[at].categories[0]),
    },
    problems: vectors.problems.flatMap((problem, at) => (problem ? [`${sources[at]} (${problem})`] : [])),
  };
}

/** Nothing when there is no text encoder to be had. */
export async function readMeanings(
  study: Study,
  taxonomy: Taxonomy,
  checked: number,
  features: Features,
): Promise<VectorSources | undefined> {
  const all = [...study.examples.list.map(({ item }) => item), ...study.items.list];
  const written = [
    ...taxonomy.categories.map(({ path }) => path),
    ...spread(study.pages, 500).map(({ item }) => itemText(item)),
  ];
  const encoder = await features.chooseTextEncoder(spread(all, LANGUAGE_SAMPLE).map(itemText), written);
  if (!encoder) return undefined;
  const names = await nameVectors(taxonomy, encoder, features);
  const examples = await readExamples("meaning", encoder, study, checked, features);
  const items = await readVectors(
    "meaning",
    encoder,
    study.items.list.map((item) => sourceOf("meaning", item)),
    features,
  );
  const { vectors, categories } = examples.known;
  return {
    ...examples,
    encoder,
    categories: names.rows,
    items,
    space: centredSpace(stack(vectors.rows + items.rows < MIN_CENTRE ? [vectors, items, names] : [vectors, items])),
    names: await withPages(names, study.pages, encoder, features),
    known:
      vectors.rows === 0
        ? examples.known
        : { vectors: stack([vectors, names]), categories: [...categories, ...Array(names.rows).keys()] },
  };
}

/** Nothing when there are no pictures to learn from. With no pictures among the examples, all the items' are read. */
export async function readPictures(
  study: Study,
  categories: number,
  checked: number,
  features: Features,
): Promise<VectorSources | undefined> {
  const inExamples = study.examples.list.some(({ item }) => item.picture);
  if (!inExamples && !study.items.list.some((item) => item.picture)) return undefined;
  const encoder = await features.choosePictureEncoder();
  const examples = await readExamples("picture", encoder, study, checked, features);
  const items = inExamples
    ? undefined
    : await readVectors(
        "picture",
        encoder,
        study.items.list.map((item) => sourceOf("picture", item)),
        features,
      );
  const space = whitenedSpace(items ?? examples.known.vectors, encoder.name === GIST.name ? 1 : 2);
  return { ...examples, encoder, categories, items, space };
}
