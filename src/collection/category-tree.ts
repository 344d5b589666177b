import { type CategoryEntry, joinPath, pathKey, Taxonomy, type TaxonomyData } from "../catalog/taxonomy.ts";
import type { Collection } from "./collection.ts";
import { found } from "./errors.ts";
import { readSetting } from "./settings.ts";
import type { Db } from "./store/dialect.ts";
import type { Row } from "./store/tables.ts";

export interface CategoryNode extends CategoryEntry {
  readonly key: number;
  readonly parentKey: number | null;
  readonly name: string;
  readonly path: string;
  readonly assignable: boolean;
}

/** The setting `taxonomy`. */
export interface TaxonomyState extends Omit<TaxonomyData, "entries"> {
  /** Changes with every edit. */
  readonly stamp: string;
  /** The ids and path keys of categories that were split or removed. Such a label is no longer one. */
  readonly retired?: readonly string[];
}

/** The stored taxonomy at one moment. */
export class CategoryTree {
  readonly state: TaxonomyState;
  /** Each before its children. */
  readonly nodes: CategoryNode[] = [];
  /** The assignable nodes, in the order of `taxonomy.categories`. */
  readonly assignable: readonly CategoryNode[];
  readonly taxonomy: Taxonomy;
  readonly #byKey = new Map<number, CategoryNode>();
  readonly #byPath = new Map<string, CategoryNode>();
  readonly #children = new Map<number | null, Row<"categories">[]>();
  readonly #successors = new Map<number, number[]>();

  constructor(rows: readonly Row<"categories">[], state: TaxonomyState) {
    this.state = state;
    for (const row of rows) {
      if (row.successors) this.#successors.set(row.key, JSON.parse(row.successors));
      else if (!this.#children.get(row.parentKey)?.push(row)) this.#children.set(row.parentKey, [row]);
    }
    this.#addChildren(null, []);
    this.assignable = this.nodes.filter((node) => node.assignable);
    const entries = this.assignable.map(({ id, names, definition, synonyms, aliases }) => ({
      id,
      names,
      definition,
      synonyms,
      // A former path may since have been given to another category.
      aliases: aliases?.filter((alias) => !this.atPath(alias)),
    }));
    const { stamp: _, retired: __, ...about } = state;
    this.taxonomy = new Taxonomy({ ...about, entries });
  }

  get(key: number | null): CategoryNode | undefined {
    return key === null ? undefined : this.#byKey.get(key);
  }

  require(key: number): CategoryNode {
    return found(this.get(key), "category. It may have just been merged or removed");
  }

  atPath(path: string): CategoryNode | undefined {
    return this.#byPath.get(pathKey(path));
  }

  isRetired(label: string): boolean {
    return this.state.retired?.includes(pathKey(label)) ?? false;
  }

  /** The category that stands for this key today: itself, or the one that it was merged into. */
  follow(key: number | null): CategoryNode | undefined {
    const successors = key === null ? undefined : this.#successors.get(key);
    return successors?.length === 1 ? this.follow(successors[0]) : this.get(key);
  }

  /** The categories that share this key's items today: itself, or those that edits have put in its place. */
  heirs(key: number): number[] {
    return this.get(key) ? [key] : (this.#successors.get(key) ?? []).flatMap((next) => this.heirs(next));
  }

  children(key: number | null): CategoryNode[] {
    return (this.#children.get(key) ?? []).map((row) => this.require(row.key));
  }

  /** The key and all keys below it. */
  subtree(key: number): number[] {
    return [key, ...this.children(key).flatMap((child) => this.subtree(child.key))];
  }

  #addChildren(parentKey: number | null, above: readonly string[]): void {
    for (const row of this.#children.get(parentKey) ?? []) {
      const names = [...above, row.name];
      const node: CategoryNode = {
        key: row.key,
        parentKey,
        name: row.name,
        names,
        path: joinPath(names),
        id: row.id ?? undefined,
        definition: row.definition ?? undefined,
        synonyms: JSON.parse(row.synonyms),
        aliases: JSON.parse(row.aliases),
        assignable: row.assignable === 1,
      };
      this.nodes.push(node);
      this.#byKey.set(node.key, node);
      this.#byPath.set(pathKey(node.path), node);
      this.#addChildren(node.key, names);
    }
  }
}

const trees = new WeakMap<Collection, CategoryTree>();

/** The same object until the taxonomy changes. Inside a transaction, pass it as `db`. */
export async function readTree(collection: Collection, db: Db = collection.db): Promise<CategoryTree> {
  const state = (await readSetting<TaxonomyState>(db, "taxonomy")) ?? { stamp: "", inferred: true };
  const known = trees.get(collection);
  if (known?.state.stamp === state.stamp) return known;
  const tree = new CategoryTree(await db.selectFrom("categories").selectAll().orderBy("key").execute(), state);
  trees.set(collection, tree);
  return tree;
}
