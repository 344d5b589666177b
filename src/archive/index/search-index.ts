import { sql } from "kysely";
import { type CategoryTree, readTree } from "../../collection/category-tree.ts";
import type { Collection } from "../../collection/collection.ts";
import { chunks } from "../../collection/items.ts";
import type { VectorSignal } from "../../collection/store/tables.ts";
import { encoderName } from "../../collection/vectors.ts";
import type { Runtime } from "../../io/runtime.ts";
import { VECTOR_SIGNALS } from "../../signals/item-vectors.ts";
import { type ArchiveSettings, parseSettings } from "../settings.ts";
import { encoderWords } from "../text/encoder-words.ts";
import { Vocabulary } from "../text/vocabulary.ts";
import { Columns } from "./columns.ts";
import type { SearchEncoders } from "./encoders.ts";
import { Postings } from "./postings.ts";
import { refreshIndex } from "./refresh.ts";
import { Sketches } from "./sketches.ts";

// So that a process that starts on a large collection never holds all its stored blocks at once.
const BLOCKS_A_READ = 32;

interface State {
  readonly indexedUpTo: number;
  readonly textRevision: number;
  readonly fields: string;
  readonly encoders: string;
  readonly items: number | null;
  readonly blocks: number | null;
  readonly sketches: number | null;
  readonly settings: string | null;
  readonly taxonomy: string | null;
}

/** One process's view of the stored index. `current()` brings it up to date, which costs one query when nothing changed. */
export class SearchIndex {
  readonly collection: Collection;
  readonly columns = new Columns();
  readonly sketches: Partial<Record<VectorSignal, Sketches>> = {};
  postings: Postings;
  vocabulary = new Vocabulary(new Map());
  /** The facts and other columns that any item has a value in. */
  fields: readonly string[] = [];
  settings: ArchiveSettings = parseSettings(null);
  encoders: SearchEncoders = {};
  tree!: CategoryTree;
  readonly #runtime: Runtime;
  #state: State | undefined;
  #updating: Promise<unknown> = Promise.resolve();

  /** Large updates are analysed on the runtime's threads. */
  constructor(collection: Collection, runtime: Runtime) {
    this.#runtime = runtime;
    this.collection = collection;
    this.postings = new Postings(collection);
  }

  /** Differs whenever any answer may. */
  get version(): string {
    return JSON.stringify(this.#state);
  }

  /** Rises when any item's text changes. */
  get textRevision(): number {
    return this.#state?.textRevision ?? 0;
  }

  /** Whether the text encoder knows it as a word. Without an encoder, none is known. */
  async isRealWord(word: string): Promise<boolean> {
    const encoder = this.encoders.meaning;
    return encoder !== undefined && (await encoderWords(encoder)).has(word);
  }

  /** Resolves once this view has every change that was committed before the call. */
  async current(): Promise<this> {
    const asked = await this.#readState();
    if (!isBehind(asked) && JSON.stringify(asked) === this.version) return this;
    const update = this.#updating.then(async () => {
      if (isBehind({ ...(await this.#readState()), items: asked.items }))
        await refreshIndex(this.collection, this.#runtime);
      await this.#load(await this.#readState());
    });
    this.#updating = update.catch(() => {});
    await update;
    return this;
  }

  async #readState(): Promise<State> {
    const { rows } = await sql<State>`select "indexedUpTo", "textRevision", fields, encoders,
      (select max(revision) from items) as items,
      (select max(revision) from "searchBlocks") as blocks,
      (select max(revision) from "searchSketches") as sketches,
      (select value from settings where name = 'archive') as settings,
      (select value from settings where name = 'taxonomy') as taxonomy
      from "searchState"`.execute(this.collection.db);
    return rows[0];
  }

  async #load(state: State): Promise<void> {
    const before = this.#state;
    if (state.textRevision !== before?.textRevision) {
      this.vocabulary = await this.#readVocabulary();
      this.postings = new Postings(this.collection);
    }
    if (state.blocks !== before?.blocks) await this.#loadBlocks(before?.blocks ?? -1);
    this.encoders = JSON.parse(state.encoders);
    if (state.sketches !== before?.sketches || state.encoders !== before?.encoders) {
      for (const signal of VECTOR_SIGNALS) await this.#loadSketches(signal, before?.sketches ?? -1);
    }
    this.tree = await readTree(this.collection);
    this.fields = JSON.parse(state.fields);
    this.settings = parseSettings(state.settings);
    this.#state = state;
  }

  async #readVocabulary(): Promise<Vocabulary> {
    // One string, since making an object of each of 100,000 rows takes several times longer.
    const { words } = await this.collection.db
      .selectFrom("searchWords")
      .select(sql<string | null>`string_agg(word || ' ' || uses, ' ')`.as("words"))
      .executeTakeFirstOrThrow();
    const parts = words?.split(" ") ?? [];
    const counts = new Map<string, number>();
    for (let at = 0; at < parts.length; at += 2) counts.set(parts[at], Number(parts[at + 1]));
    return new Vocabulary(counts);
  }

  async #loadBlocks(after: number): Promise<void> {
    const changed = this.collection.db.selectFrom("searchBlocks").where("revision", ">", after);
    // The last first, so that the arrays grow once.
    const blocks = await changed.select("block").orderBy("block", "desc").execute();
    for (const some of inReads(blocks)) {
      const rows = await changed
        .select(["block", "data"])
        .where("block", "in", some)
        .orderBy("block", "desc")
        .execute();
      for (const { block, data } of rows) this.columns.load(block, data);
    }
  }

  async #loadSketches(signal: VectorSignal, loadedUpTo: number): Promise<void> {
    const encoder = this.encoders[signal];
    if (!encoder) return;
    const known = this.sketches[signal];
    const sketches = known && encoderName(known.encoder) === encoderName(encoder) ? known : new Sketches(encoder);
    const changed = this.collection.db
      .selectFrom("searchSketches")
      .where((where) => where.and({ signal, encoder: encoderName(encoder) }))
      .where("revision", ">", sketches === known ? loadedUpTo : -1);
    for (const some of inReads(await changed.select("block").execute())) {
      const rows = await changed.select(["block", "revision", "data"]).where("block", "in", some).execute();
      for (const { block, revision, data } of rows) sketches.load(block, revision, data);
    }
    this.sketches[signal] = sketches;
  }
}

function isBehind({ items, indexedUpTo }: State): boolean {
  return items !== null && items > indexedUpTo;
}

function inReads(rows: readonly { block: number }[]): number[][] {
  return chunks(
    rows.map(({ block }) => block),
    BLOCKS_A_READ,
  );
}
