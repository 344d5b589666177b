export interface Node {
  readonly key: number;
  readonly parentKey: number | null;
}

/** A line of the tree as it is on screen. */
export interface Line<Category> {
  readonly category: Category;
  readonly level: number;
  readonly position: number;
  readonly siblings: number;
  /** Absent for a leaf. */
  readonly open?: boolean;
}

export interface Outline<Category> {
  readonly byKey: ReadonlyMap<number, Category>;
  children(key: number | null): readonly Category[];
  /** From its parent up to the top. */
  ancestors(key: number): number[];
  /** The category and all below it. */
  branch(category: Category): Category[];
  lines(open: ReadonlySet<number>): Line<Category>[];
}

export function outlineOf<Category extends Node>(categories: readonly Category[]): Outline<Category> {
  const byKey = new Map(categories.map((category) => [category.key, category]));
  const byParent = new Map<number | null, Category[]>();
  for (const category of categories) {
    if (!byParent.get(category.parentKey)?.push(category)) byParent.set(category.parentKey, [category]);
  }
  const children = (key: number | null): readonly Category[] => byParent.get(key) ?? [];
  const ancestors = (key: number): number[] => {
    const parent = byKey.get(key)?.parentKey ?? null;
    return parent === null ? [] : [parent, ...ancestors(parent)];
  };
  const branch = (category: Category): Category[] => [category, ...children(category.key).flatMap(branch)];
  const linesUnder = (key: number | null, level: number, opened: ReadonlySet<number>): Line<Category>[] =>
    children(key).flatMap((category, at, { length: siblings }) => {
      const open = byParent.has(category.key) ? opened.has(category.key) : undefined;
      const line = { category, level, position: at + 1, siblings, open };
      return open ? [line, ...linesUnder(category.key, level + 1, opened)] : line;
    });
  return { byKey, children, ancestors, branch, lines: (opened) => linesUnder(null, 1, opened) };
}

export function itemsIn(categories: readonly { items: number }[]): number {
  return categories.reduce((sum, { items }) => sum + items, 0);
}
