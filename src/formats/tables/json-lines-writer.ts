import type { Output } from "../../io/atomic-file.ts";
import type { TableWriter } from "./table-writer.ts";

/** Cells become strings, except in `typed` columns, which hold JSON. A repeated column name gets a number. */
export function jsonLinesWriter(header: readonly string[], output: Output, typed: readonly boolean[]): TableWriter {
  const keys = distinct(header).map((name) => `${JSON.stringify(name)}:`);
  const field = (cell: string, i: number): string => keys[i] + (typed[i] ? asJson(cell) : JSON.stringify(cell));
  return {
    ...output,
    write: (rows) => output.write(rows.map((cells) => `{${cells.map(field).join(",")}}\n`).join("")),
  };
}

function asJson(cell: string): string {
  if (cell === "") return "null";
  try {
    const value = JSON.parse(cell);
    return value === null || typeof value === "string" || /[\r\n]/.test(cell) ? JSON.stringify(cell) : cell;
  } catch {
    return JSON.stringify(cell);
  }
}

/** The last of equal names keeps its own, because result columns come last. */
function distinct(header: readonly string[]): string[] {
  const used = new Set(header);
  return header.map((name, index) => {
    if (header.lastIndexOf(name) === index) return name;
    let number = 1;
    while (used.has(`${name}_${number}`)) number++;
    used.add(`${name}_${number}`);
    return `${name}_${number}`;
  });
}
