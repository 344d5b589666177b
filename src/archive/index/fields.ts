import type { Fact } from "../../catalog/item.ts";
import type { Db } from "../../collection/store/dialect.ts";
import type { ItemRow } from "../../collection/store/tables.ts";
import { findResultColumns } from "../../formats/result-columns.ts";

/** The facts that anyone may search, and the other names that a query may give each. */
export const SEARCHED_FACTS = {
  creator: ["author", "by", "photographer", "autor", "autora", "fotografo"],
  place: ["location", "lugar"],
  brand: ["marca"],
  keywords: ["keyword", "tag", "etiqueta"],
  merchantCategory: ["type", "tipo"],
  sku: [],
} as const satisfies Partial<Record<Fact, readonly string[]>>;

export const FACETED_FACTS = ["creator", "place", "brand"] as const satisfies readonly Fact[];

// A longer cell is prose or markup, which nobody filters by.
const MAX_VALUE = 100;

/** For each import, its columns that have no role, with their positions. */
export type OtherColumns = ReadonlyMap<number, readonly (readonly [name: string, position: number])[]>;

export async function readOtherColumns(db: Db): Promise<OtherColumns> {
  const imports = await db.selectFrom("imports").select(["key", "header", "columns"]).execute();
  return new Map(
    imports.map(({ key, header, columns }) => {
      const taken = new Set(Object.values(JSON.parse(columns)));
      const names: string[] = JSON.parse(header);
      const results = new Set(findResultColumns(names).values());
      const all = names.flatMap((name, position) => (results.has(position) ? [] : [[name, position] as const]));
      return [key, all.filter(([name]) => /[\p{L}\p{N}]/u.test(name) && !taken.has(name))];
    }),
  );
}

/** The distinct values that an item's rows have in each of those columns. */
export function otherFields(
  item: Pick<ItemRow, "importKey" | "rows">,
  others: OtherColumns,
): [name: string, values: string[]][] {
  const columns = others.get(item.importKey) ?? [];
  if (columns.length === 0) return [];
  const rows: string[][] = JSON.parse(item.rows);
  const fields: [string, string[]][] = [];
  for (const [name, position] of columns) {
    const values: string[] = [];
    for (const row of rows) {
      const value = row[position]?.trim();
      if (value && value.length <= MAX_VALUE && !value.includes("://") && !values.includes(value)) values.push(value);
    }
    if (values.length > 0) fields.push([name, values]);
  }
  return fields;
}

export function factsOf({ facts }: Pick<ItemRow, "facts">): Partial<Record<Fact, string>> {
  return facts ? JSON.parse(facts) : {};
}
