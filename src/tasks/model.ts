import type { Taxonomy } from "../catalog/taxonomy.ts";
import type { Trained } from "../methods/method.ts";
import type { MethodName } from "../methods/registry.ts";

/** All that sorting needs. Whatever was fitted to the items is in here, so a result depends on its item alone. */
export interface Model extends Omit<Trained<unknown>, "rankings"> {
  readonly method: MethodName;
  readonly taxonomy: Taxonomy;
  /** The precision that `suggested` aims at unless the caller asks for another. */
  readonly precision: number;
  readonly learntFrom: { readonly examples: number; readonly pages: number; readonly unlabelled: number };
  /** The commonest words of the examples, each with the share of examples that hold it. */
  readonly commonWords: readonly (readonly [word: string, share: number])[];
  /** The scores of all candidates of a sample of items, highest first, from which `perItem` takes its threshold. */
  readonly scoreSample: { readonly items: number; readonly scores: Float32Array };
}
