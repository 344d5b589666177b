import { distance } from "fastest-levenshtein";

export interface Searchable {
  /** `A > B` */
  readonly path: string;
  readonly synonyms?: readonly string[];
}

interface Entry<Category> {
  category: Category;
  /** Each of these starts with a space, so that `" " + word` finds the start of a word. */
  own: string;
  name: string;
  all: string;
}

function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

const indexes = new WeakMap<readonly Searchable[], Entry<Searchable>[]>();

function indexOf<Category extends Searchable>(categories: readonly Category[]): Entry<Category>[] {
  const index =
    indexes.get(categories) ??
    categories.map((category) => {
      const name = ` ${fold(category.path.slice(category.path.lastIndexOf(">") + 1))}`;
      const own = `${name} ${fold(category.synonyms?.join(" ") ?? "")}`;
      return { category, name, own, all: ` ${fold(category.path)}${own}` };
    });
  indexes.set(categories, index);
  return index as Entry<Category>[];
}

/** The word of the taxonomy that a typed word with no match most likely stands for. */
function corrected(word: string, index: readonly Entry<Searchable>[]): string {
  if (word.length < 4 || index.some(({ all }) => all.includes(word))) return word;
  let best = { word, edits: word.length < 8 ? 2 : 3 };
  for (const known of new Set(index.flatMap(({ own }) => own.split(" ")))) {
    const edits = Math.min(distance(word, known), distance(word, known.slice(0, word.length)));
    if (edits < best.edits) best = { word: known, edits };
  }
  return best.word;
}

function score({ name, own, all }: Entry<Searchable>, words: readonly string[], phrase: string): number {
  const whole = name === phrase ? 8 : name.startsWith(phrase) ? 2 : 0;
  return words.reduce((sum, word) => sum + (own.includes(` ${word}`) ? 4 : all.includes(` ${word}`) ? 1 : 0), whole);
}

/** The categories whose path or synonyms hold every typed word, best first. Case, accents and a typo don't matter. */
export function searchCategories<Category extends Searchable>(
  categories: readonly Category[],
  query: string,
): readonly Category[] {
  const typed = fold(query);
  if (!typed) return categories;
  const index = indexOf(categories);
  const words = typed.split(" ").map((word) => corrected(word, index));
  const phrase = ` ${words.join(" ")}`;
  return index
    .filter(({ all }) => words.every((word) => all.includes(word)))
    .map((entry) => ({ entry, points: score(entry, words, phrase) }))
    .sort((a, b) => b.points - a.points || a.entry.all.length - b.entry.all.length)
    .map(({ entry }) => entry.category);
}
