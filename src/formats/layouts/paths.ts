import type { Taxonomy } from "../../catalog/taxonomy.ts";

export const PATH_SEPARATOR = " | ";

/**
 * The paths in a cell of no particular system. Names hold commas, semicolons and slashes, so only a bar or a line
 * break always parts them; the others do when the parts are clearly paths.
 */
export function splitPaths(cell: string, taxonomy?: Taxonomy): string[] {
  const known = (label: string): boolean => (taxonomy?.matches(label).length ?? 0) > 0;
  if (known(cell)) return [cell];
  return parts(listAsText(cell), /\||(?<!>\s{0,8})\n(?!\s{0,8}>)/).flatMap((path) => {
    if (known(path)) return [path];
    const bySemicolon = parts(path, /;/);
    if (bySemicolon.every((part) => part.includes(">") || known(part))) return bySemicolon;
    const byComma = parts(path, /,/);
    return !taxonomy?.data.inferred && byComma.every(known) ? byComma : [path];
  });
}

/** A JSON list of texts, such as `["A", "B"]`, as `A | B`. Any other cell is returned as it is. */
export function listAsText(cell: string): string {
  if (cell[0] !== "[" || !/^\[\s*["\]]/.test(cell)) return cell;
  try {
    return JSON.parse(cell).join(PATH_SEPARATOR);
  } catch {
    return cell;
  }
}

export function parts(cell: string, separator: RegExp | string): string[] {
  return cell
    .split(separator)
    .map((part) => part.trim())
    .filter(Boolean);
}
