import { foldOf } from "../../learn/folds.ts";

const FOLDS = 5;
const ENOUGH_TRIALS = 500;

export interface Fold {
  /** Whether an example is hidden from this fold's training. */
  readonly hides: (example: number) => boolean;
  /** The hidden examples, one for each set of duplicates. */
  readonly tested: readonly number[];
}

/** As many of five folds as give enough trials, since each costs a whole training. `keys` are the examples'. */
export function heldOutFolds(keys: readonly string[]): Fold[] {
  const homes = keys.map((key) => foldOf(key, FOLDS));
  const distinct = [...new Map(keys.map((key, example) => [key, example])).values()];
  const folds: Fold[] = [];
  for (let fold = 0, trials = 0; fold < FOLDS && trials < ENOUGH_TRIALS; fold++) {
    const hides = (example: number): boolean => homes[example] === fold;
    const tested = distinct.filter(hides);
    if (tested.length > 0) folds.push({ hides, tested });
    trials += tested.length;
  }
  return folds;
}
