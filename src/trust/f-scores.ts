export interface FScore {
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
}

export interface Counts {
  /** The items that truly have the category. */
  items: number;
  /** The items that were given it. */
  predicted: number;
  /** The items that are both. */
  right: number;
}

export interface Assignment<Key> {
  readonly truth: readonly Key[];
  readonly predicted: readonly Key[];
}

/** A share of nothing counts as 0. */
export function ratio(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}

export function fScore({ items, predicted, right }: Counts): FScore {
  return { precision: ratio(right, predicted), recall: ratio(right, items), f1: ratio(2 * right, items + predicted) };
}

/** Counts every category that some item has or was given. An item may have several of each. */
export function countByCategory<Key>(assignments: readonly Assignment<Key>[]): Map<Key, Counts> {
  const counts = new Map<Key, Counts>();
  const of = (key: Key): Counts => {
    const found = counts.get(key) ?? { items: 0, predicted: 0, right: 0 };
    counts.set(key, found);
    return found;
  };
  for (const { truth, predicted } of assignments) {
    for (const key of distinct(truth)) of(key).items++;
    for (const key of distinct(predicted)) {
      of(key).predicted++;
      if (truth.includes(key)) of(key).right++;
    }
  }
  return counts;
}

/** Every decision counts the same. */
export function microAverage(counts: readonly Counts[]): FScore {
  const sum = (field: keyof Counts): number => counts.reduce((total, one) => total + one[field], 0);
  return fScore({ items: sum("items"), predicted: sum("predicted"), right: sum("right") });
}

/** Every category counts the same. */
export function macroAverage(counts: readonly Counts[]): FScore {
  const scores = counts.map(fScore);
  const mean = (field: keyof FScore): number =>
    ratio(
      scores.reduce((total, one) => total + one[field], 0),
      scores.length,
    );
  return { precision: mean("precision"), recall: mean("recall"), f1: mean("f1") };
}

function distinct<Key>(keys: readonly Key[]): Iterable<Key> {
  return keys.length > 1 ? new Set(keys) : keys;
}
