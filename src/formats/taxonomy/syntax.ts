import { GOOGLE_HEADER, isComment, SHOPIFY_LINE } from "./path-list.ts";
import { findLayout, type Row } from "./table.ts";

export type Syntax = "lines" | "table" | "tabs" | "turtle" | "rdf-xml" | "gpc-xml" | "other";

const HEAD_LINES = 40;
/** A directive, or a subject and a predicate. */
const TURTLE_START = /^(@prefix\s|@base\s|prefix\s+\S*:\s*<|base\s+<|(<\S*>|_:\S+)\s+(a\s+<|<https?:\S+>\s))/i;

/** The first lines that hold anything. */
export function headLines(head: string): string[] {
  const lines = head.split(/\r\n?|\n/).map((line) => line.trim());
  return lines.filter((line) => /[^\s,;"]/.test(line) && !isComment(line)).slice(0, HEAD_LINES);
}

/** Splits at any separator. That is enough to know a header by, and cannot fail on a list that is no table. */
export function roughRows(lines: readonly string[]): Row[] {
  return lines.map((line, row) => ({
    row,
    cells: line.replaceAll('"', "").split(line.includes("\t") ? "\t" : /[,;|]/),
  }));
}

/** Whether lines are a table's rows. A comma in a name has a space after it, and is seldom on every line. */
export function hasColumns(lines: readonly string[]): boolean {
  const separators = lines.map((line) => line.match(/[,;](?=[^\s,;])/g)?.length ?? 0);
  const even = lines.length > 2 && separators.every((count) => count > 0);
  return even || lines.some((line) => /[^>\s] *\t+ *[^>\s]/.test(line));
}

/** Whether this is the start of Google's or Shopify's list of paths. */
export function isStandardList(head: string): boolean {
  return GOOGLE_HEADER.test(head) || SHOPIFY_LINE.test(headLines(head)[0] ?? "");
}

/** How a taxonomy file that starts with this text is written. */
export function findSyntax(head: string): Syntax {
  const lines = headLines(head);
  const [start = ""] = lines;
  if (TURTLE_START.test(lines.slice(0, 2).join("\n"))) return "turtle";
  if (/^<[?!]|^<[\w:]+(\s|>|$)/.test(start) && !/^<\w+:\S+>\s*[\t,;]/.test(start)) {
    if (/<(\w+:)?RDF\b/.test(head) && head.includes("/skos/core")) return "rdf-xml";
    return /<segment\s/.test(head) ? "gpc-xml" : "other";
  }
  if (/^(\{\s*("|$)|\[\s*(["{[]|$))/.test(start) || head.includes("\0")) return "other";
  if (isStandardList(head)) return "lines";
  const layout = findLayout(roughRows(lines));
  if (layout && layout.format !== "table" && start.includes("\t")) return "tabs";
  return layout ? "table" : "lines";
}
