import { InputError } from "../../catalog/errors.ts";
import type { ReadOptions } from "../catalogue.ts";
import { columnsNamed, findColumn, type NamedColumn } from "../column-names.ts";
import { type CategoryField, categoryField, type Layout, type Variants } from "./layout.ts";
import { levelColumns } from "./levels.ts";

const FACTS = ["sku", "brand", "keywords", "merchantCategory", "creator", "date", "place"] as const;
const MORE_FACTS = ["city", "state", "country", "credit", "copyright", "usageTerms"] as const;

/** The columns of a table of no particular system, by their names. */
export function plainLayout(file: string, header: readonly string[], { columns = {} }: ReadOptions): Layout {
  const taken = new Set(Object.values(columns).map((name) => (name === undefined ? -1 : findColumn(header, name))));
  const best = (role: NamedColumn): number[] =>
    columnsNamed(role, header)
      .map((group) => group.filter((index) => !taken.has(index)))
      .find((group) => group.length > 0) ?? [];
  const only = (role: "title" | "category"): number[] => {
    const named = columns[role] !== undefined && findColumn(header, columns[role]) >= 0;
    const found = named ? [] : best(role);
    if (found.length > 1) {
      const names = found.map((index) => `"${header[index]}"`).join(" or ");
      throw new InputError(`the ${role} could be in the column ${names}. Choose one with --${role}-column.`, { file });
    }
    return found;
  };
  const title = only("title");
  for (const index of title) taken.add(index);
  const id = best("id").slice(0, 1);
  return {
    roles: {
      ...Object.fromEntries([...FACTS, ...MORE_FACTS].map((role) => [role, best(role).slice(0, 1)])),
      id,
      title,
      description: best("description"),
      image: best("image"),
    },
    categories: [
      ...ownFields(levelColumns(header), only("category")),
      ...categoryField(findColumn(header, "google product category", "google category"), "google"),
      ...categoryField(findColumn(header, "shopify category", "shopify product category"), "shopify"),
      ...categoryField(findColumn(header, "gpc brick", "gpc code", "brick code"), "gs1"),
      ...categoryField(findColumn(header, "media topic", "media topics"), "iptc"),
      ...categoryField(findColumn(header, "category id", "category code")),
    ],
    variants: byParent(header, best("parent")[0]),
  };
}

/** A taxonomy may have the whole path, or only the names of one level. */
function ownFields(levels: readonly number[], single: readonly number[]): CategoryField[] {
  const whole = categoryField(levels[0] ?? -1).map((field) => ({ ...field, levels }));
  return [...whole, ...(levels.length > 0 ? levels.toReversed() : single).flatMap((index) => categoryField(index))];
}

function byParent(header: readonly string[], parent: number | undefined): Variants | undefined {
  if (parent === undefined) return undefined;
  const own = /sku/i.test(header[parent])
    ? findColumn(header, "sku", "id")
    : findColumn(header, "id", "product id", "sku");
  if (own < 0) return undefined;
  // Databases write 0 or NULL for "no parent", which must not make all such rows one product.
  const parentOf = (cell: string): string => (/^(0|null|none|n\/a|-|\\N)$/i.test(cell.trim()) ? "" : cell.trim());
  return {
    columns: [own, parent],
    key: ([, other]) => parentOf(other),
    claims: ([name, other]) => (parentOf(other) && other !== name ? undefined : [name.trim()]),
  };
}
