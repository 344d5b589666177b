import { SaxesParser } from "saxes";
import { isBlank } from "./header.ts";

/** A cell that spans rows. All three count from 0. */
export interface Merge {
  readonly column: number;
  readonly top: number;
  readonly bottom: number;
}

/** 1 for `A`, 27 for `AA`. */
export function columnNumber(letters: string): number {
  let column = 0;
  for (let i = 0; i < letters.length; i++) column = 26 * column + letters.charCodeAt(i) - 64;
  return column;
}

/** For each sheet's name, its merged cells, which the workbook library leaves out. */
export function findMerges(parts: Readonly<Record<string, Uint8Array>>): Map<string, Merge[]> {
  const relations = elements(parts["xl/_rels/workbook.xml.rels"], "Relationship");
  const targets = new Map(relations.map(({ Id, Target = "" }) => [Id, Target.replace(/^(\/xl\/)?/, "xl/")]));
  const sheets = elements(parts["xl/workbook.xml"], "sheet");
  return new Map(sheets.map((sheet) => [sheet.name, mergesIn(parts[targets.get(sheet["r:id"]) ?? ""])]));
}

/** A spreadsheet shows a merged cell beside all its rows, but stores it only in the first. */
export function fillMerges(rows: readonly string[][], merges: readonly Merge[]): void {
  // Merged cells cannot overlap, so a damaged file whose ranges do is not followed over the same rows again.
  const reached = new Map<number, number>();
  for (const { column, top, bottom } of merges.toSorted((a, b) => a.top - b.top)) {
    const text = rows[top]?.[column];
    if (!text || top <= (reached.get(column) ?? -1)) continue;
    reached.set(column, bottom);
    for (const cells of rows.slice(top + 1, bottom + 1)) if (!isBlank(cells)) cells[column] ||= text;
  }
}

function elements(xml: Uint8Array | undefined, name: string): Record<string, string>[] {
  const found: Record<string, string>[] = [];
  const parser = new SaxesParser();
  parser.on("opentag", (tag) => {
    if (tag.name.split(":").at(-1) === name) found.push(tag.attributes as Record<string, string>);
  });
  if (xml) parser.write(new TextDecoder().decode(xml));
  return found;
}

function mergesIn(sheet: Uint8Array = new Uint8Array()): Merge[] {
  const bytes = Buffer.from(sheet.buffer, sheet.byteOffset, sheet.length);
  const afterRows = bytes.toString("latin1", Math.max(0, bytes.lastIndexOf("sheetData>")));
  return Array.from(afterRows.matchAll(/mergeCell ref=["']([A-Z]{1,3})(\d+):[A-Z]{1,3}(\d+)/g), (match) => ({
    column: columnNumber(match[1]) - 1,
    top: Number(match[2]) - 1,
    bottom: Number(match[3]) - 1,
  }));
}
