import { distance } from "fastest-levenshtein";
import { ENGLISH, LANGUAGES, type Language } from "./languages.ts";

const MIN_LANGUAGE_SHARE = 0.1;
const MAX_FORMS = 16;
const MAX_CORRECTIONS = 8;
const ONE_TYPO_FROM = 5;
const TWO_TYPOS_FROM = 9;
const SHARED_START = 4;

/**
 * The words that the index has seen, which turn a query's word into the words to look for. The index holds words as
 * written, so no item's language has to be guessed. It knows unpublished and deleted words too: check each answer
 * against the items that the searcher may see before showing it.
 */
export class Vocabulary {
  readonly #counts: ReadonlyMap<string, number>;
  readonly #sorted: readonly string[];
  /** The languages that the collection is written in. */
  readonly languages: readonly Language[];

  constructor(counts: ReadonlyMap<string, number>) {
    this.#counts = counts;
    this.#sorted = [...counts.keys()].sort();
    const uses = LANGUAGES.map(({ markers }) => markers.reduce((sum, word) => sum + this.#count(word), 0));
    const most = Math.max(...uses);
    this.languages = most === 0 ? [ENGLISH] : LANGUAGES.filter((_, at) => uses[at] >= most * MIN_LANGUAGE_SHARE);
  }

  isFunctionWord(word: string): boolean {
    return this.languages.some(({ functionWords }) => functionWords.has(word));
  }

  /** The other words with the same stem, the commonest first. */
  forms(word: string, languages: readonly Language[] = this.languages): string[] {
    const forms = new Set<string>();
    for (const { stem, irregular } of languages) {
      const root = stem(word);
      // A stemmer may rewrite the last letter that it keeps.
      const start = root.slice(0, Math.max(2, Math.min(SHARED_START, root.length - 1)));
      if (root.length > 2) for (const other of this.#startingWith(start)) if (stem(other) === root) forms.add(other);
      const partner = irregular.get(word);
      if (partner) forms.add(partner);
    }
    forms.delete(word);
    return this.#commonest([...forms], MAX_FORMS);
  }

  /** What a mistyped word may have been: those one slip away, then those two away. */
  corrections(word: string): string[][] {
    const allowed = word.length >= TWO_TYPOS_FROM ? 2 : word.length >= ONE_TYPO_FROM ? 1 : 0;
    const bySlips: string[][] = Array.from({ length: allowed }, () => []);
    if (allowed === 0) return bySlips;
    const swapped = new Set(
      Array.from(word.slice(1), (_, at) => word.slice(0, at) + word[at + 1] + word[at] + word.slice(at + 2)),
    );
    // The first letter is rarely the wrong one, and changing it mostly gives another word: "horse", "morse".
    for (const other of this.#startingWith(word[0])) {
      if (Math.abs(other.length - word.length) > allowed || other === word) continue;
      bySlips[(swapped.has(other) ? 1 : distance(word, other)) - 1]?.push(other);
    }
    return bySlips.map((words) => this.#commonest(words, MAX_CORRECTIONS));
  }

  completions(start: string, limit: number): string[] {
    return this.#commonest(this.#startingWith(start), limit);
  }

  usedAtLeast(uses: number, limit: number): string[] {
    return this.#commonest(
      this.#sorted.filter((word) => this.#count(word) >= uses),
      limit,
    );
  }

  #count(word: string): number {
    return this.#counts.get(word) ?? 0;
  }

  #commonest(words: string[], limit: number): string[] {
    return words.sort((a, b) => this.#count(b) - this.#count(a) || (a < b ? -1 : 1)).slice(0, limit);
  }

  #startingWith(start: string): string[] {
    return this.#sorted.slice(this.#position(start), this.#position(`${start}\uffff`));
  }

  #position(word: string): number {
    let [low, high] = [0, this.#sorted.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#sorted[middle] < word) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
