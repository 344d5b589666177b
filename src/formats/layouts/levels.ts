import { pathKey } from "../../catalog/taxonomy.ts";
import { columnKey, columnsNamed } from "../column-names.ts";
import { MISSING } from "../missing.ts";
import type { CategoryField, Cells } from "./layout.ts";

/** Header names as `columnKey` spells them. */
const CATEGORY = "(?:product)?(?:categor(?:y|ia|ie)|kategori[ea]?)(?:name)?";
const TOP = new RegExp(`^(?:main|top|master|parent|root|haupt|ober)${CATEGORY}$`);
const BELOW = new RegExp(`^(?:product)?((?:sub|sous|unter|sotto|pod)+)${CATEGORY}s?(\\d?)$`);
const NUMBERED = new RegExp(`^(?:${CATEGORY}(?:level|lvl|l|nivel|ebene)?(\\d)|(?:level|l)(\\d)${CATEGORY})$`);
const BARE_LEVEL = /^(?:level|nivel|niveau|ebene)(\d)(?:name)?$/;

/** The columns that hold one level of a path each, from the top down; none when the header has fewer than two. */
export function levelColumns(header: Cells): number[] {
  const keys = header.map(columnKey);
  const inOrder = (pattern: RegExp): number[] =>
    keys
      .flatMap((key, index) => {
        const parts = pattern.exec(key)?.slice(1);
        return parts ? [{ index, rank: parts.join("") }] : [];
      })
      .sort((a, b) => a.rank.localeCompare(b.rank))
      .map(({ index }) => index);
  const category = columnsNamed("category", header)[0]?.slice(0, 1) ?? [];
  const below = inOrder(BELOW);
  // Beside a list of "categories", the main category is one of them and not their parent.
  const top = category.some((index) => keys[index].endsWith("s")) ? [] : inOrder(TOP);
  const named = [...top, ...category, ...below];
  // Beside a plain category column, numbered ones may be further categories, or price levels.
  const choices = category.length > 0 ? [named] : [named, inOrder(NUMBERED), inOrder(BARE_LEVEL)];
  return choices.find((columns) => columns.length > 1) ?? [];
}

/** A row's text in a category field, with its levels joined into a path. */
export function fieldCell({ index, levels }: CategoryField, cells: Cells): string {
  if (!levels) return cells[index];
  let path = "";
  for (const level of levels) {
    const name = cells[level].trim();
    if (name === "" || MISSING.test(name)) continue;
    // Search indexes repeat the levels above in each column, and some sheets repeat a path's last name.
    if (path === "" || (name.includes(">") && pathKey(name).startsWith(`${pathKey(path)} > `))) path = name;
    else if (!(path === cells[index].trim() && pathKey(path).endsWith(` > ${pathKey(name)}`))) path += ` > ${name}`;
  }
  return path;
}

export function columnsOf({ index, levels }: CategoryField): readonly number[] {
  return levels ?? [index];
}

/** The fields that hold no part of the same path as any of these columns. */
export function unrelatedFields(fields: readonly CategoryField[], columns: readonly number[]): CategoryField[] {
  const related = fields.map(columnsOf).filter((own) => own.some((index) => columns.includes(index)));
  return fields.filter(({ index }) => !related.some((own) => own.includes(index)));
}
