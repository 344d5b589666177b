import { conceptTree, linkOutline } from "./concept-tree.ts";
import type { TaxonomyFile } from "./taxonomy-file.ts";

const BULLET = /^[-*•]\s+/;
const TAB = "    ";

/** In steps of two spaces, as a single one is a slip. */
function levelOf(line: string): number {
  return Math.floor(line.replaceAll("\t", TAB).search(/\S/) / 2);
}

/** Whether lines are names that are indented under their parents. One stray indent does not make an outline. */
export function isOutline(lines: readonly string[]): boolean {
  const top = levelOf(lines[0] ?? "");
  const below = lines.filter((line) => levelOf(line) > top);
  return below.length >= Math.max(2, lines.length / 4) && !lines.some((line) => line.includes(">"));
}

export function parseOutline(lines: readonly string[], file: string): TaxonomyFile {
  const rows = lines.map((line) => ({
    level: levelOf(line),
    concept: { names: [{ language: "", value: line.trim().replace(BULLET, "") }], parents: [] },
  }));
  return conceptTree(linkOutline(rows), { file, format: "paths" });
}
