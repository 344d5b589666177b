import { sql } from "kysely";
import { InputError } from "../../catalog/errors.ts";
import { chunks } from "../../collection/items.ts";
import type { SearchDialect } from "./search-dialect.ts";

// A tsvector holds a megabyte, and a term 2,046 bytes.
const MOST_TEXT = 200_000;
const MOST_TERM = 500;

export const postgresSearch: SearchDialect = {
  async create(db) {
    await sql`create extension if not exists vector`.execute(db).catch((cause) => {
      throw new InputError(
        `The database needs pgvector 0.7 or later (${cause.message}). Install it on the server, and have a superuser run "create extension vector" in this database.`,
        undefined,
        { cause },
      );
    });
    await sql`create table "searchTerms" (key integer primary key, terms tsvector not null)`.execute(db);
    await sql`create index "searchTerms_terms" on "searchTerms" using gin (terms)`.execute(db);
    // For a common word the planner would match every row, which is several times slower than the index.
    await sql`create function "searchKeys"(query tsquery) returns bytea language plpgsql stable
      set enable_seqscan = off set work_mem = '64MB' set plan_cache_mode = force_generic_plan as $$ begin
        return (select coalesce(string_agg(int4send(key), ''), '') from "searchTerms" where terms @@ query);
      end $$`.execute(db);
    await sql`create table "searchVectors" (
      key integer, signal text, vector halfvec not null, primary key (key, signal))`.execute(db);
  },

  jsonRows: (columns) => sql`coalesce(json_agg(json_build_array(${sql.join(columns.map(sql.ref))}))::text, '[]')`,

  async writeTerms(tx, { terms }) {
    const items = Object.entries<string>(JSON.parse(terms)).map(([key, text]) => [key, tsvector(text)]);
    await sql`insert into "searchTerms" select key::integer, value::tsvector
      from json_each_text(${JSON.stringify(Object.fromEntries(items))})
      on conflict (key) do update set terms = excluded.terms`.execute(tx);
    // Every search would read through what is pending.
    await sql`select gin_clean_pending_list('"searchTerms_terms"')`.execute(tx);
  },

  async find(db, alternatives) {
    const queries = alternatives.map((phrases) =>
      phrases.map((phrase) => phrase.map(lexeme).join(" <-> ")).join(" | "),
    );
    const { rows } = await sql<{ keys: Buffer }>`select "searchKeys"(query) as keys
      from unnest(${queries}::tsquery[]) with ordinality as given (query, place) order by place`.execute(db);
    return rows.map(({ keys }) => new Int32Array(new Uint8Array(keys.swap32()).buffer));
  },

  async writeVectors(tx, signal, items) {
    for (const some of chunks(items, 1000)) {
      const rows = some.map(({ key, vector }) => sql`(${key}, ${signal}, ${packed(vector)}::vector)`);
      await sql`insert into "searchVectors" values ${sql.join(rows)}
        on conflict (key, signal) do update set vector = excluded.vector`.execute(tx);
    }
  },

  async dotProducts(db, signal, _, query, keys) {
    // While the encoder is being changed, a row may already be of the next one's length.
    const { rows } = await sql<{ key: number; product: number }>`
      select key, inner_product(vector, ${packed(query)}::vector::halfvec) as product from "searchVectors"
      where key = any(${keys}) and signal = ${signal} and vector_dims(vector) = ${query.length}`.execute(db);
    return new Map(rows.map(({ key, product }) => [key, product]));
  },
};

function lexeme(term: string): string {
  return term.slice(-MOST_TERM);
}

/** Written out, since PostgreSQL's own parser would split the terms again. The last term is the item's id. */
function tsvector(text: string): string {
  const terms = (text.length > MOST_TEXT ? text.slice(0, MOST_TEXT) + text.slice(text.lastIndexOf(" ")) : text).split(
    " ",
  );
  return terms.map((term, at) => term && `${lexeme(term)}:${at + 1}`).join(" ");
}

/** pgvector's binary form: the length, two spare bytes, and the floats, all big-endian. */
function packed(vector: Float32Array): Buffer {
  const bytes = Buffer.concat([Buffer.alloc(4), new Uint8Array(vector.buffer, vector.byteOffset, vector.byteLength)]);
  bytes.swap32().writeUInt16BE(vector.length);
  return bytes;
}
