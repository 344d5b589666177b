import { LRUCache } from "lru-cache";
import type { Collection } from "../../collection/collection.ts";
import { searchDialect } from "../store/search-dialect.ts";
import type { Phrase } from "../text/terms.ts";

const CACHE_BYTES = 128 * 2 ** 20;
const NONE = new Int32Array(0);

/** The items that have a term, from the database's full-text index. Valid until any item's text changes. */
export class Postings {
  readonly #collection: Collection;
  readonly #cache = new LRUCache<string, Int32Array>({
    maxSize: CACHE_BYTES,
    sizeCalculation: (keys, name) => keys.byteLength + 2 * name.length + 300,
  });

  constructor(collection: Collection) {
    this.#collection = collection;
  }

  /** For each list of phrases, the keys of the items that have any of them. */
  async find(alternatives: readonly (readonly Phrase[])[]): Promise<Int32Array[]> {
    const names = alternatives.map((phrases) => phrases.join("|"));
    const lists = names.map((name) => (name ? this.#cache.get(name) : NONE));
    const missing = lists.flatMap((list, at) => (list ? [] : at));
    if (missing.length > 0) {
      const { db, dialect } = this.#collection;
      const found = await searchDialect(dialect).find(
        db,
        missing.map((at) => alternatives[at]),
      );
      for (const [position, at] of missing.entries()) {
        lists[at] = found[position];
        this.#cache.set(names[at], found[position]);
      }
    }
    return lists as Int32Array[];
  }
}
