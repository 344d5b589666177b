import { setImmediate as breathe } from "node:timers/promises";
import { sql } from "kysely";
import { readVectors } from "../../collection/vectors.ts";
import { dot } from "../index/sketches.ts";
import type { SearchDialect } from "./search-dialect.ts";

const LONG_LIST = 20_000;

export const sqliteSearch: SearchDialect = {
  async create(db) {
    await sql`create virtual table "searchTerms" using fts5(
      terms, content = '', contentless_delete = 1, tokenize = "ascii tokenchars '_'")`.execute(db);
    // Fewer and larger merges: a fifth less time to import.
    await sql`insert into "searchTerms" ("searchTerms", rank) values ('hashsize', 16000000), ('automerge', 16)`.execute(
      db,
    );
  },

  jsonRows: (columns) => sql`json_group_array(json_array(${sql.join(columns.map(sql.ref))}))`,

  async writeTerms(tx, { terms, replaced }) {
    await sql`delete from "searchTerms" where rowid in (select value from json_each(${JSON.stringify(replaced)}))`.execute(
      tx,
    );
    await sql`insert into "searchTerms" (rowid, terms) select cast(key as integer), value from json_each(${terms})`.execute(
      tx,
    );
  },

  async find(db, alternatives) {
    const lists: Int32Array[] = [];
    for (const phrases of alternatives) {
      const match = phrases.map((phrase) => `"${phrase.join(" ")}"`).join(" OR ");
      const { rows } = await sql<{ keys: string }>`
        select json_group_array(rowid) as keys from "searchTerms" where "searchTerms" match ${match}`.execute(db);
      const keys = new Int32Array(JSON.parse(rows[0].keys));
      lists.push(keys);
      // SQLite runs on this thread, so other requests get their turn between long lists.
      if (keys.length > LONG_LIST) await breathe();
    }
    return lists;
  },

  async dotProducts(db, signal, encoder, query, keys) {
    const vectors = await readVectors(db, signal, encoder, keys);
    return new Map([...vectors].map(([key, vector]) => [key, dot(query, vector)]));
  },
};
