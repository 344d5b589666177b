import { InputError, type Place } from "../../catalog/errors.ts";
import { type CategoryEntry, joinPath, pathKey, Taxonomy } from "../../catalog/taxonomy.ts";

function keyOf(names: readonly string[]): string {
  return pathKey(joinPath(names));
}

/** The categories at or under any of the branches, each of which is named by id, path or unique name. */
export function keepBranches(
  entries: readonly CategoryEntry[],
  branches: readonly string[],
  place: Place,
): CategoryEntry[] {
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
export function keepDepth(entries: readonly CategoryEntry[], depth: number): CategoryEntry[] {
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
