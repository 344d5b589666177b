import { METHODS } from "../methods/registry.ts";
import { splitWords } from "../signals/words/tokens.ts";
import type { Model } from "./model.ts";
import { loadModel } from "./model-file.ts";

const WORDS = 8;

export interface ModelInspection extends Pick<Model, "method" | "signals" | "precision" | "learntFrom" | "notes"> {
  readonly kind: "model";
  readonly format: "model";
  readonly categories: number;
  /** Empty for a method that has no weights for words. */
  readonly strongestWords: readonly { readonly category: string; readonly words: readonly string[] }[];
}

export async function inspectModel(path: string): Promise<ModelInspection> {
  const { method, signals, precision, learntFrom, notes, state, taxonomy, commonWords } = await loadModel(path);
  const words = new Set([
    ...commonWords.map(([word]) => word),
    ...taxonomy.categories.flatMap(({ path }) => splitWords(path)),
  ]);
  const strongest = (await METHODS[method]()).strongestWords?.(state, WORDS, [...words]) ?? [];
  return {
    kind: "model",
    format: "model",
    method,
    signals,
    precision,
    learntFrom,
    categories: taxonomy.categories.length,
    strongestWords: strongest.map((words, index) => ({ category: taxonomy.categories[index].path, words })),
    notes,
  };
}
