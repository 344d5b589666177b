import type { Taxonomy } from "../../catalog/taxonomy.ts";
import { decodeEntities } from "../html-text.ts";

export const PATH_SEPARATOR = " | ";
/** Tags, mostly. With no escape and no text that starts with a comma, a list needs no parser. */
const PLAIN_LIST = /^\["[^"\\,][^"\\]*"(?:,"[^"\\,][^"\\]*"){0,99}\]$/;
export const BREADCRUMB_MARK = / (?:›|→|->) /g;

/**
 * The paths in a cell of no particular system. Names hold commas, semicolons and slashes, so only a bar or a line
 * break always parts them; the others do when the parts are clearly paths.
 */
export function splitPaths(cell: string, taxonomy?: Taxonomy): string[] {
  const known = (label: string): boolean => (taxonomy?.matches(label).length ?? 0) > 0;
  if (known(cell)) return [cell];
  const text = decodeEntities(listAsText(cell)).replace(BREADCRUMB_MARK, " > ");
  return parts(text, /\||(?<!>\s{0,8})\n(?!\s{0,8}>)/).flatMap((path) => {
    if (known(path)) return [path];
    const bySemicolon = parts(path, /;/);
    if (bySemicolon.every((part) => part.includes(">") || known(part))) return bySemicolon;
    const byComma = parts(path, /,/);
    return !taxonomy?.data.inferred && byComma.every(known) ? byComma : [path];
  });
}

/**
 * A list as JSON or Python prints it, such as `["A", "B"]`, as `A | B`. An object, as shops' APIs give a category or a
 * picture, stands for its address or name. Any other cell is returned as it is.
 */
export function listAsText(cell: string): string {
  if (cell[0] !== "[" && cell[0] !== "{") return cell;
  if (/^\['.*'\]$/.test(cell)) return cell.slice(2, -2).replace(/', ?'/g, PATH_SEPARATOR);
  if (PLAIN_LIST.test(cell)) return cell.slice(2, -2).replaceAll('","', PATH_SEPARATOR);
  if (!/^(\[\s*["{\]]|\{\s*")/.test(cell)) return cell;
  try {
    const texts = [JSON.parse(cell)]
      .flat()
      .map((one) => one.src ?? one.path ?? one.name ?? one.title ?? one.url ?? one);
    return texts.every((text) => typeof text === "string") ? texts.join(PATH_SEPARATOR) : cell;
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
