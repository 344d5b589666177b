import type { Category, Taxonomy } from "../../catalog/taxonomy.ts";
import { type Matrix, row, zeros } from "../../learn/matrix.ts";
import { spread } from "../../learn/sample.ts";
import { centredSpace } from "../../learn/vector-space.ts";
import type { EncoderSpec, Features } from "../../signals/features.ts";
import { readVectors, sourceOf } from "../../signals/item-vectors.ts";
import type { Example } from "../method.ts";

const MAX_SYNONYMS = 12;
const ENCODED_PAGES = 4000;
/** How far a category's vector moves from its name toward its pages, when it has many. */
const PAGE_WEIGHT = 1;
const FEW_PAGES = 5;

function leafOf({ names }: Category): string {
  return names.at(-1) ?? "";
}

/** A category's name, definition and synonyms are examples of it, which makes no labels and many one code path. */
export function nameExamples({ categories }: Taxonomy): Example[] {
  return categories.flatMap((category) => {
    const ancestors = category.names.slice(0, -1).join(", ");
    const titles = [leafOf(category), ...(category.synonyms ?? []).slice(0, MAX_SYNONYMS)];
    const items = titles.map((title) => ({ id: "", title, description: ancestors }));
    if (category.definition) items.push({ id: "", title: leafOf(category), description: category.definition });
    return items.map((item) => ({ item, categories: [category.index] }));
  });
}

/** For each category, the mean of the vectors of its leaf, its path, its definition and its synonyms. */
export async function nameVectors({ categories }: Taxonomy, encoder: EncoderSpec, features: Features): Promise<Matrix> {
  const texts = categories.map((category) => {
    const leaf = leafOf(category);
    const said = [leaf, category.names.join(", ")];
    if (category.definition) said.push(`${leaf}: ${category.definition}`);
    if (category.synonyms?.length) said.push([leaf, ...category.synonyms.slice(0, MAX_SYNONYMS)].join(", "));
    return said;
  });
  const vectors = await features.texts(encoder, texts.flat());
  const means = zeros(categories.length, vectors.columns);
  let next = 0;
  for (const [category, { length }] of texts.entries()) {
    for (let text = 0; text < length; text++) addTo(row(means, category), row(vectors, next++), 1);
    normalise(row(means, category));
  }
  return means;
}

/**
 * Moves each name's vector toward its category's pages. What all pages share is their style, so only how a
 * category's pages differ from the others' is added.
 */
export async function withPages(
  names: Matrix,
  pages: readonly Example[],
  encoder: EncoderSpec,
  features: Features,
): Promise<Matrix> {
  const sample = spread(pages, ENCODED_PAGES);
  const present = [...new Set(sample.map(({ categories }) => categories[0]))];
  if (present.length < 2) return names;
  const sources = sample.map(({ item }) => sourceOf("meaning", item));
  const vectors = await readVectors("meaning", encoder, sources, features);
  const places = new Map(present.map((category, place) => [category, place]));
  const counts = new Float32Array(present.length);
  const means = zeros(present.length, names.columns);
  const placeOf = sample.map(({ categories }) => places.get(categories[0]) as number);
  for (const place of placeOf) counts[place]++;
  for (const [page, place] of placeOf.entries()) addTo(row(means, place), row(vectors, page), 1 / counts[place]);
  const style = centredSpace(means).centre;
  const moved = { ...names, values: names.values.slice() };
  for (const [place, category] of present.entries()) {
    addTo(row(means, place), style, -1);
    addTo(row(moved, category), row(means, place), (PAGE_WEIGHT * counts[place]) / (counts[place] + FEW_PAGES));
  }
  return moved;
}

function addTo(sum: Float32Array, vector: Float32Array, weight: number): void {
  for (let at = 0; at < sum.length; at++) sum[at] += weight * vector[at];
}

function normalise(vector: Float32Array): void {
  const length = Math.hypot(...vector) || 1;
  for (let at = 0; at < vector.length; at++) vector[at] /= length;
}
