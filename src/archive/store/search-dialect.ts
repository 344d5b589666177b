import type { RawBuilder } from "kysely";
import type { Db, Dialect } from "../../collection/store/dialect.ts";
import type { VectorSignal } from "../../collection/store/tables.ts";
import type { EncoderSpec } from "../../signals/features.ts";
import type { Phrase } from "../text/terms.ts";
import { postgresSearch } from "./postgres-search.ts";
import { sqliteSearch } from "./sqlite-search.ts";

export interface ItemTerms {
  /** Ascending. */
  readonly keys: readonly number[];
  /**
   * A JSON object with each key's terms as one text, separated by spaces.
   * A term holds only lower-case letters, digits and `_`, and is indexed as it is.
   */
  readonly terms: string;
  /** Those of the keys that the index has terms of already. */
  readonly replaced: readonly number[];
}

export interface ItemVector {
  readonly key: number;
  readonly vector: Float32Array;
}

/** All of search that differs between databases. Analysis, filters, facets and ranking are the same on each. */
export interface SearchDialect {
  create(db: Db): Promise<void>;
  /** An aggregate: these columns of every row, as the text of a JSON array of arrays. Far quicker than row objects. */
  jsonRows(columns: readonly string[]): RawBuilder<string>;
  writeTerms(tx: Db, items: ItemTerms): Promise<void>;
  /** For each list of phrases, the keys of the items that have any of them, in any order. */
  find(db: Db, alternatives: readonly (readonly Phrase[])[]): Promise<Int32Array[]>;
  /** For a database that compares vectors in a type of its own. They are in `vectors` already. */
  writeVectors?(tx: Db, signal: VectorSignal, items: readonly ItemVector[]): Promise<void>;
  /** The dot product of the query with the vector of each of these items that has one. */
  dotProducts(
    db: Db,
    signal: VectorSignal,
    encoder: EncoderSpec,
    query: Float32Array,
    keys: readonly number[],
  ): Promise<Map<number, number>>;
}

const DIALECTS: Record<Dialect["name"], SearchDialect> = { sqlite: sqliteSearch, postgres: postgresSearch };

export function searchDialect({ name }: Dialect): SearchDialect {
  return DIALECTS[name];
}
