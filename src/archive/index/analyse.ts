import type { ItemRow } from "../../collection/store/tables.ts";
import type { ItemTerms } from "../store/search-dialect.ts";
import { daysOf } from "../text/dates.ts";
import { DESCRIPTION, fieldScope, TITLE, termsOf, wordsOf } from "../text/terms.ts";
import { openBlock, packBlock, STATES } from "./block.ts";
import { FACETED_FACTS, factsOf, type OtherColumns, otherFields, SEARCHED_FACTS } from "./fields.ts";
import { BLOCK } from "./packing.ts";

export const INDEXED = [
  "key",
  "id",
  "title",
  "description",
  "facts",
  "picture",
  "importKey",
  "edition",
  "status",
  "categoryKey",
  "otherCategories",
  "publishedAt",
  "withdrawnAt",
  "rows",
] as const;
type IndexedItem = Pick<ItemRow, (typeof INDEXED)[number]>;
type ValuesOf<Names> = { [At in keyof Names]: ItemRow[Names[At] & keyof ItemRow] };
type IndexedValues = ValuesOf<typeof INDEXED>;

export const ID_SCOPE = fieldScope("id");

export interface BlockChange {
  /** The block as it was stored, if it was. */
  readonly data: Uint8Array | undefined;
  /** JSON: for each changed item, its values of `INDEXED`. The last may be left out if `others` has no column. */
  readonly items: string;
  readonly others: OtherColumns;
  readonly publicFields: readonly string[];
}

export interface AnalysedBlock {
  readonly data: Uint8Array;
  /** Of the items whose text is new. */
  readonly text: ItemTerms;
  readonly words: ReadonlyMap<string, number>;
  /** The fields that these items have. */
  readonly fields: readonly string[];
}

const FACTS = Object.keys(SEARCHED_FACTS) as (keyof typeof SEARCHED_FACTS)[];

/** Applies changed items to their block. */
export function analyseBlock({ data, items, others, publicFields }: BlockChange): AnalysedBlock {
  const block = openBlock(data);
  const { attributes } = block;
  const [keys, replaced, terms]: [number[], number[], string[]] = [[], [], []];
  const words = new Map<string, { uses: number }>();
  const fields = new Map<string, string>();
  const countWord = (word: string): void => {
    const count = words.get(word);
    if (count) count.uses++;
    else words.set(word, { uses: 1 });
  };
  const scopeOf = (name: string): string =>
    fields.get(name) ?? (fields.set(name, fieldScope(name)).get(name) as string);
  const setFacet = (field: string, at: number, values: string[]): void => {
    if (!block.facets.get(field)?.set(at, values)) block.facets.set(field, new Map([[at, values]]));
  };

  for (const values of (JSON.parse(items) as IndexedValues[]).sort((a, b) => a[0] - b[0])) {
    const item = toItem(values);
    const at = item.key % BLOCK;
    const facts = factsOf(item);
    const texts: [string, string][] = [[TITLE, item.title]];
    if (item.description) texts.push([DESCRIPTION, item.description]);
    if (data) for (const facet of block.facets.values()) facet.delete(at);
    for (const [name, cells] of otherFields(item, others)) {
      texts.push([scopeOf(name), cells.join(" ")]);
      if (publicFields.includes(name)) setFacet(name, at, cells);
    }
    if (item.facts) {
      for (const name of FACTS) if (facts[name]) texts.push([scopeOf(name), facts[name]]);
      for (const name of FACETED_FACTS) if (facts[name]) setFacet(name, at, [facts[name]]);
    }

    const hash = hashOf(texts, item.id);
    if (hash !== attributes.textHash[at]) {
      keys.push(item.key);
      terms.push(`"${item.key}":"${termsOf(texts, countWord)} ${idTerm(item.id)}"`);
      if (attributes.textHash[at] !== 0) replaced.push(item.key);
    }
    attributes.textHash[at] = hash;
    attributes.state[at] = item.withdrawnAt === null ? STATES.indexOf(item.status) : 0;
    attributes.publishedAt[at] = item.withdrawnAt === null ? (item.publishedAt ?? 0) : 0;
    attributes.categoryKey[at] = item.categoryKey ?? 0;
    [attributes.firstDay[at], attributes.lastDay[at]] = (facts.date && daysOf(facts.date)) || [0, 0];
    attributes.titleWords[at] = Math.min(255, spacedWords(item.title));
    attributes.hasPicture[at] = item.picture ? 1 : 0;
    attributes.edition[at] = item.edition + 1;
    if (item.otherCategories) block.otherCategories.set(at, JSON.parse(item.otherCategories));
    else block.otherCategories.delete(at);
  }
  return {
    data: packBlock(block),
    text: { keys, replaced, terms: `{${terms}}` },
    words: new Map([...words].map(([word, { uses }]) => [word, uses])),
    fields: [...fields.keys()],
  };
}

/** Spelt out, as building an object in a loop over names is slow. */
function toItem(values: IndexedValues): IndexedItem {
  const [key, id, title, description, facts, picture, importKey, edition, status, ...rest] = values;
  const [categoryKey, otherCategories, publishedAt, withdrawnAt, rows] = rest;
  return {
    key,
    id,
    title,
    description,
    facts,
    picture,
    importKey,
    rows,
    edition,
    status,
    categoryKey,
    otherCategories,
    publishedAt,
    withdrawnAt,
  };
}

/** An id is found only as a whole. */
export function idTerm(id: string): string {
  return ID_SCOPE + wordsOf(id).join("").slice(-64);
}

function spacedWords(text: string): number {
  let count = 1;
  for (let at = text.indexOf(" "); at >= 0; at = text.indexOf(" ", at + 1)) count++;
  return count;
}

/** FNV-1a, and never zero. */
function hashOf(texts: readonly (readonly string[])[], id: string): number {
  let hash = 0x811c9dc5;
  for (const parts of [...texts, [id]]) {
    for (const text of parts) {
      for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
      hash = Math.imul(hash, 0x01000193);
    }
  }
  return hash || 1;
}
