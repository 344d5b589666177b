import { describePlace, InputError, isInputError, type Place } from "../catalog/errors.ts";
import { type Category, joinPath, looseCategory, pathKey, splitPath, Taxonomy } from "../catalog/taxonomy.ts";
import { readAnswer } from "../formats/answer.ts";
import type { Verdict } from "../trust/audit-judge.ts";
import { liesUnder } from "../trust/safe-ancestor.ts";
import type { FileProspect } from "./audited-file.ts";

export interface Ruling {
  readonly verdict: Verdict;
  /** The person's categories, the primary one first; none when they only said that the guess is wrong. */
  readonly categories: readonly Category[];
}

/** Says what an answer makes of a guess; nothing when it is no answer. */
export type Referee = (cell: string, guess: FileProspect, place: Place) => Ruling | undefined;

/**
 * Without a taxonomy only the categories that the sorted file names are known, and the right one may be another.
 * Such an answer is taken as written, and `onUnknown` hears of it.
 */
export function openReferee(
  named: readonly Category[],
  given: Taxonomy | undefined,
  onUnknown: (message: string) => void,
): Referee {
  const taxonomy = given ?? new Taxonomy({ entries: named, inferred: true });
  const ancestors = new Taxonomy({
    entries: taxonomy.categories.flatMap(({ names }) =>
      names.slice(1).map((_, at) => ({ names: names.slice(0, at + 1) })),
    ),
  });

  function resolve(label: string, guess: Category, place: Place): Category {
    // Of two categories with one path, the person saw the guess.
    if (pathKey(label) === pathKey(guess.path)) return guess;
    if (taxonomy.matches(label).length > 0) return taxonomy.resolve(label, place);
    if (ancestors.matches(label).length > 0) return ancestors.resolve(label, place);
    const ending = ` > ${pathKey(label)}`;
    const shortened = taxonomy.categories.filter(({ path }) => pathKey(path).endsWith(ending));
    if (shortened.length === 1) return shortened[0];
    try {
      return taxonomy.resolve(label, place);
    } catch (error) {
      if (given || !isInputError(error)) throw error;
      const hint = /Did you mean .*/s.exec(error.message)?.[0] ?? "";
      onUnknown(
        `${describePlace(place)}: "${label}" is no category of the sorted file, and counts as a correction. ${hint}`,
      );
      return looseCategory(label);
    }
  }

  return (cell, { category: guess, safeDepth }, place) => {
    const answer = readAnswer(cell, taxonomy);
    if (answer.kind === "unclear") {
      throw new InputError(`"${cell}" could mean right or wrong. Write "ok", or the right category.`, place);
    }
    if (answer.kind === "agrees") return { verdict: "right", categories: [guess] };
    if (answer.kind === "disagrees") return { verdict: "wrong", categories: [] };
    if (answer.kind !== "labels") return undefined;
    const categories = answer.labels
      .filter((label) => splitPath(label).length > 0)
      .map((label) => resolve(label, guess, place))
      .sort((a, b) => b.names.length - a.names.length);
    if (categories.some((category) => isSame(category, guess))) return { verdict: "right", categories };
    const safe = safeDepth > 0 && categories.some(({ names }) => liesUnder(names, guess.names.slice(0, safeDepth)));
    return { verdict: safe ? "ancestor" : "wrong", categories };
  };
}

function isSame(a: Category, b: Category): boolean {
  return a.id && b.id ? a.id === b.id : pathKey(joinPath(a.names)) === pathKey(joinPath(b.names));
}
