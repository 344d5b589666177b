import { type Item, itemText } from "../../catalog/item.ts";
import { shared } from "../../io/shared.ts";
import type { Rows } from "../../learn/logistic-kernel.ts";
import { type Matrix, row, zeros } from "../../learn/matrix.ts";
import type { EncoderSpec, Features } from "../../signals/features.ts";
import { fitStandard, type Standard, standardise } from "./standardise.ts";

/** The paper's two signals. */
export type ViewName = "text" | "picture";

/** One signal of some items, a row for each. */
export interface View extends Rows {
  /** False for an item with no text, or with no picture that could be read. */
  readonly present: readonly boolean[];
}

export type Views = Readonly<Partial<Record<ViewName, View>>>;

/** How a view of vectors is made. Its standard is fitted to the first items that it reads. */
export interface VectorSource {
  readonly encoder: EncoderSpec;
  readonly standard?: Standard;
}

export interface VectorView extends View {
  readonly source: VectorSource;
  readonly problems?: readonly (string | undefined)[];
}

export async function meaningView(
  items: readonly Item[],
  present: readonly boolean[],
  source: VectorSource,
  features: Features,
): Promise<VectorView> {
  return vectorView(await features.texts(source.encoder, items.map(itemText)), present, source);
}

export async function pictureView(
  pictures: readonly (string | undefined)[],
  source: VectorSource,
  features: Features,
): Promise<VectorView> {
  const wanted = pictures.filter((picture): picture is string => !!picture);
  const found = wanted.length > 0 ? await features.pictures(source.encoder, wanted) : { ...zeros(0, 0), problems: [] };
  const vectors = zeros(pictures.length, found.columns);
  let next = 0;
  const problems = pictures.map((picture, at) => {
    if (!picture) return undefined;
    row(vectors, at).set(row(found, next));
    return found.problems[next++];
  });
  const present = pictures.map((picture, at) => !!picture && problems[at] === undefined);
  return { ...vectorView(vectors, present, source), problems };
}

function vectorView(vectors: Matrix, present: readonly boolean[], source: VectorSource): VectorView {
  const standard = source.standard ?? fitStandard(vectors, present);
  return { dense: standardise(vectors, present, standard), present, source: { ...source, standard } };
}

/** A view that goes to the threads in every round without being copied. */
export function sharedView({ sparse, dense, present }: View): View {
  return {
    sparse: sparse && { ...sparse, indexes: shared(sparse.indexes), values: shared(sparse.values) },
    dense: dense && { ...dense, values: shared(dense.values) },
    present,
  };
}

/** Text and picture features side by side. */
export function concatenated({ text, picture }: Required<Views>): View {
  const present = text.present.map((has, at) => has || picture.present[at]);
  if (!text.dense || !picture.dense) return { sparse: text.sparse, dense: picture.dense, present };
  const dense = zeros(present.length, text.dense.columns + picture.dense.columns);
  for (let at = 0; at < dense.rows; at++) {
    row(dense, at).set(row(text.dense, at));
    row(dense, at).set(row(picture.dense, at), text.dense.columns);
  }
  return { dense, present };
}
