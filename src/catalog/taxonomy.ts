import { closest } from "fastest-levenshtein";
import { InputError, type Place } from "./errors.ts";

/** A category as a taxonomy file or a label gives it. */
export interface CategoryEntry {
  /** The publisher's id. */
  readonly id?: string;
  /** The names from the top level down to this category. */
  readonly names: readonly string[];
  readonly definition?: string;
  readonly synonyms?: readonly string[];
  /** Other ids or paths that name this category, such as the IPTC Subject Codes that it replaces. */
  readonly aliases?: readonly string[];
}

export interface Category extends CategoryEntry {
  /** Its position in the taxonomy, or -1 for a label from outside it. */
  readonly index: number;
  /** `A > B` */
  readonly path: string;
}

export type Standard = "google" | "shopify" | "gs1" | "iptc";

/** A taxonomy as plain data, for files and threads. */
export interface TaxonomyData {
  readonly entries: readonly CategoryEntry[];
  readonly standard?: Standard;
  /** The language of the names, where the file states it. */
  readonly language?: string;
  /** True when it was collected from labels and not read from a taxonomy file. */
  readonly inferred?: boolean;
  /** The categories of other branches. They are never guessed, but a column that names them still holds labels. */
  readonly outside?: readonly CategoryEntry[];
}

export function splitPath(path: string): string[] {
  return path
    .split(">")
    .map((name) => name.replace(/\s+/g, " ").trim())
    .filter(Boolean);
}

export function joinPath(names: readonly string[]): string {
  return names.join(" > ");
}

/** Equal for paths that differ only in letter case, spacing or Unicode composition. */
export function pathKey(path: string): string {
  return joinPath(splitPath(path)).normalize("NFC").toLowerCase();
}

/** What identifies a category: its publisher's id where it has one, else its path. */
export function categoryKey(category: CategoryEntry): string {
  return category.id ?? pathKey(joinPath(category.names));
}

/** A label that no taxonomy holds, carried as it was written. */
export function looseCategory(label: string): Category {
  const names = splitPath(label);
  return { index: -1, names, path: joinPath(names) };
}

/** The categories that can be assigned. An ancestor is one of them only if it has an entry of its own. */
export class Taxonomy {
  readonly categories: readonly Category[];
  readonly data: TaxonomyData;
  readonly #byId = new Map<string, Category[]>();
  readonly #byPath = new Map<string, Category[]>();
  /** Most labels are a path just as the taxonomy writes it, and need no folding. */
  readonly #byWritten = new Map<string, Category[] | undefined>();
  readonly #byLeaf = new Map<string, Category[]>();

  constructor(data: TaxonomyData) {
    const distinct = new Map<string, CategoryEntry>();
    for (const entry of data.entries) if (!distinct.has(categoryKey(entry))) distinct.set(categoryKey(entry), entry);
    this.data = { ...data, entries: [...distinct.values()] };
    this.categories = this.data.entries.map((entry, index) => ({ ...entry, index, path: joinPath(entry.names) }));
    for (const category of this.categories) {
      if (category.id) append(this.#byId, category.id, category);
      for (const name of [category.path, ...(category.aliases ?? [])]) {
        const isPath = name === category.path || name.includes(">");
        if (!isPath) append(this.#byId, name, category);
        else {
          const key = pathKey(name);
          append(this.#byPath, key, category);
          this.#byWritten.set(name, this.#byPath.get(key));
          append(this.#byLeaf, key.slice(key.lastIndexOf(">") + 1).trim(), category);
        }
      }
    }
  }

  /** The categories that a label names by id or by full path. */
  exactMatches(label: string): readonly Category[] {
    return this.#byId.get(label.trim()) ?? this.#byWritten.get(label) ?? this.#byPath.get(pathKey(label)) ?? [];
  }

  /** The categories that a label names by id, by full path or by leaf name. */
  matches(label: string): readonly Category[] {
    const exact = this.exactMatches(label);
    return exact.length > 0 ? exact : (this.#byLeaf.get(pathKey(label)) ?? []);
  }

  /** The one category that a label names, or an error that lists the candidates. */
  resolve(label: string, place?: Place): Category {
    const found = this.matches(label);
    if (found.length === 1) return found[0];
    if (found.length > 1) {
      const listed = found.map(({ path, id }) => (id ? `"${path}" (id ${id})` : `"${path}"`)).join(" or ");
      throw new InputError(`the category "${label}" could be ${listed}. Write its full path or its id.`, place);
    }
    const index = label.includes(">") ? this.#byPath : this.#byLeaf;
    const nearest = index.get(closest(pathKey(label), [...index.keys()]))?.[0];
    const hint = nearest ? ` Did you mean "${nearest.path}"?` : "";
    throw new InputError(`the category "${label}" is not in the taxonomy.${hint}`, place);
  }
}

function append(index: Map<string, Category[]>, key: string, category: Category): void {
  const list = index.get(key);
  if (!list) index.set(key, [category]);
  else if (list.at(-1) !== category) list.push(category);
}
