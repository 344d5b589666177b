import { InputError, type Place } from "../../catalog/errors.ts";
import { type CategoryEntry, joinPath, pathKey, Taxonomy, type TaxonomyData } from "../../catalog/taxonomy.ts";

export interface Part {
  /** Keeps this many levels, counted from the top of the taxonomy. */
  readonly depth?: number;
  /** Keeps these categories and those under them. */
  readonly branch?: string | readonly string[];
}

export function keepPart(whole: TaxonomyData, { depth, branch = [] }: Part, place: Place): TaxonomyData {
  const branches = [branch].flat();
  let part = whole;
  if (branches.length > 0) {
    const kept = new Set(keepBranches(whole.entries, branches, place));
    const others = whole.entries.filter((entry) => !kept.has(entry));
    const outside = others.map(({ id, names, aliases }) => ({ id, names, aliases }));
    part = { ...whole, entries: [...kept], outside: [...(whole.outside ?? []), ...outside] };
  }
  if (depth === undefined) return part;
  const entries = keepDepth(part.entries, depth);
  if (entries.length > 1) return { ...part, entries };
  throw new InputError(`--depth ${depth} leaves one category. Levels count from the very top.`, place);
}

/** The taxonomy with its other branches back in. */
export function withAllBranches(taxonomy: Taxonomy): Taxonomy {
  const { outside, ...data } = taxonomy.data;
  return outside ? new Taxonomy({ ...data, entries: [...data.entries, ...outside] }) : taxonomy;
}

function keyOf(names: readonly string[]): string {
  return pathKey(joinPath(names));
}

/** The categories at or under any of the branches, each of which is named by id, path or unique name. */
function keepBranches(entries: readonly CategoryEntry[], branches: readonly string[], place: Place): CategoryEntry[] {
  const listed = new Set(entries.map(({ names }) => keyOf(names)));
  const unlisted = entries
    .flatMap(({ names }) => names.slice(1).map((_, level) => ({ names: names.slice(0, level + 1) })))
    .filter(({ names }) => !listed.has(keyOf(names)));
  const whole = new Taxonomy({ entries: [...entries, ...unlisted] });
  const roots = branches.map((branch) => `${pathKey(whole.resolve(branch, place).path)} > `);
  const kept = entries.filter(({ names }) => roots.some((root) => `${keyOf(names)} > `.startsWith(root)));
  if (kept.length > 1) return kept;
  throw new InputError(`the branch "${branches[0]}" has no categories under it. Pick a broader one.`, place);
}

/** Cuts every path to `depth` levels. A deeper category's ids and path go on naming the ancestor that is left. */
function keepDepth(entries: readonly CategoryEntry[], depth: number): CategoryEntry[] {
  type Kept = CategoryEntry & { aliases: string[] };
  const kept = new Map<CategoryEntry, Kept>();
  const byPath = new Map<string, Kept>();
  for (const entry of entries.filter(({ names }) => names.length <= depth)) {
    const copy = { ...entry, aliases: [...(entry.aliases ?? [])] };
    kept.set(entry, copy);
    if (!byPath.has(keyOf(entry.names))) byPath.set(keyOf(entry.names), copy);
  }
  const inOrder = new Set<Kept>();
  for (const entry of entries) {
    const names = entry.names.slice(0, depth);
    const target = kept.get(entry) ?? byPath.get(keyOf(names)) ?? { names, aliases: [] };
    // Where two categories share a path, a deeper one belongs to the one that the file listed last.
    byPath.set(keyOf(names), target);
    inOrder.add(target);
    if (kept.has(entry)) continue;
    target.aliases.push(...(entry.id ? [entry.id] : []), joinPath(entry.names), ...(entry.aliases ?? []));
  }
  return [...inOrder];
}
