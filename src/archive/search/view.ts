import { SEVERAL } from "../index/columns.ts";
import { FACETED_FACTS, SEARCHED_FACTS } from "../index/fields.ts";
import type { SearchIndex } from "../index/search-index.ts";
import { DESCRIPTION, fieldScope } from "../text/terms.ts";
import { Cursor } from "./cursor.ts";
import type { Audience } from "./request.ts";
import { Scratch } from "./scratch.ts";

/** What one audience may see of the index. Every count, correction and suggestion is taken from here. */
export interface View {
  readonly index: SearchIndex;
  readonly audience: Audience;
  /** Ascending. */
  readonly keys: Int32Array;
  /** By key: 1 for those in `keys`. */
  readonly shown: Uint8Array;
  /** Where a plain word is looked for, besides the title. */
  readonly scopes: readonly string[];
  /** The scope that each name before a colon stands for. */
  readonly namedScopes: ReadonlyMap<string, string>;
  readonly facetFields: readonly string[];
  readonly scratch: Scratch;
}

const views = new WeakMap<SearchIndex, Partial<Record<Audience, { version: string; view: Omit<View, "scratch"> }>>>();

/** The view has every change so far, except what was added or published after the cursor's first page. */
export async function withView<T>(
  index: SearchIndex,
  audience: Audience,
  work: (view: View) => Promise<T> | T,
  cursor: Cursor = new Cursor(),
): Promise<T> {
  const view = viewOf(await index.current(), audience, cursor);
  return Scratch.during(async (scratch) => work({ ...view, scratch }));
}

function viewOf(index: SearchIndex, audience: Audience, cursor: Cursor): Omit<View, "scratch"> {
  const { lastKey, lastPublishedAt } = index.columns;
  const horizon = cursor.freeze(() => (audience === "operator" ? lastKey : lastPublishedAt));
  const version = `${horizon} ${index.version}`;
  const known = views.get(index) ?? {};
  if (known[audience]?.version === version) return known[audience].view;
  const view = { index, audience, ...visibleItems(index, audience, horizon), ...visibleFields(index, audience) };
  views.set(index, { ...known, [audience]: { version, view } });
  return view;
}

function visibleItems({ columns }: SearchIndex, audience: Audience, horizon: number): Pick<View, "keys" | "shown"> {
  const { state, publishedAt } = columns.attributes;
  const shown = new Uint8Array(columns.size);
  const keys = new Int32Array(columns.size);
  const operator = audience === "operator";
  let count = 0;
  for (let key = 0; key < shown.length; key++) {
    if (operator ? state[key] === 0 || key > horizon : publishedAt[key] === 0 || publishedAt[key] > horizon) continue;
    shown[key] = 1;
    keys[count++] = key;
  }
  return { keys: keys.subarray(0, count), shown };
}

function visibleFields(
  { fields, settings }: SearchIndex,
  audience: Audience,
): Pick<View, "scopes" | "namedScopes" | "facetFields"> {
  const open = fields.filter((field) => Object.hasOwn(SEARCHED_FACTS, field) || settings.publicFields.includes(field));
  const named = ["id", ...Object.keys(SEARCHED_FACTS), ...(audience === "operator" ? fields : open)].map(fieldScope);
  const aliases = Object.entries(SEARCHED_FACTS).flatMap(([fact, names]) =>
    names.map((name) => [fieldScope(name), fieldScope(fact)] as const),
  );
  return {
    scopes: [DESCRIPTION, ...open.map(fieldScope)],
    namedScopes: new Map([...aliases, ...named.map((scope) => [scope, scope] as const)]),
    facetFields: [...new Set([...FACETED_FACTS, ...settings.publicFields])],
  };
}

export function countShown({ shown }: View, keys: Int32Array): number {
  let count = 0;
  for (let at = 0; at < keys.length; at++) if (keys[at] < shown.length) count += shown[keys[at]];
  return count;
}

const used = new WeakMap<View["keys"], Set<number>>();

/** The categories with a visible item in or below them. The others' names may tell of what is not published. */
export function usedCategories(view: View): ReadonlySet<number> {
  const known = used.get(view.keys);
  if (known) return known;
  const { columns, tree } = view.index;
  const { codes, lists } = columns.categories;
  const assigned = new Set<number>();
  for (const key of view.keys) {
    if (codes[key] !== SEVERAL) assigned.add(codes[key]);
    else for (const code of lists.get(key) ?? []) assigned.add(code);
  }
  const keys = new Set<number>();
  for (const key of assigned) for (let node = tree.get(key); node; node = tree.get(node.parentKey)) keys.add(node.key);
  used.set(view.keys, keys);
  return keys;
}
