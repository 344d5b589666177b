import { type Category, categoryKey } from "../catalog/taxonomy.ts";

/** A guess beside the truth. */
export interface Outcome {
  /** The categories that a person gave, the primary one first. */
  readonly truth: readonly Category[];
  /** The model's categories, its first choice first; none for an empty item. */
  readonly predicted: readonly Category[];
  /** Of the first choice. */
  readonly confidence: number;
  readonly suggested?: boolean;
}

const keys = new WeakMap<Category, string>();

/** `categoryKey`, worked out once for each category and not once for each item. */
export function keyOf(category: Category): string {
  let key = keys.get(category);
  if (key === undefined) {
    key = categoryKey(category);
    keys.set(category, key);
  }
  return key;
}

/** Right means that the first choice is one of the true categories. */
export function isRight({ truth, predicted: [first] }: Pick<Outcome, "truth" | "predicted">): boolean {
  return first !== undefined && truth.some((category) => keyOf(category) === keyOf(first));
}
