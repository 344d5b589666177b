import { InputError } from "../../catalog/errors.ts";
import { inMillions, LIMITS } from "../limits.ts";
import { joinText } from "../whole-text.ts";
import { isObject, type JsonObject, nestedText, replaceNumbers } from "./json-values.ts";
import type { TableOptions } from "./table.ts";

/** What shops' and archives' APIs call their list of items. */
const LIST_NAME = /^(products|items|offers|articles|photos|data|results|records|rows|entries|hits|docs|value)$/i;
/** Parsing would round long numbers, so they pass through it as strings that start with a NUL. */
const MARKED_NUMBER = /(?<!\\)"\\u0000(-?\d[\d.eE+-]*)"/g;
const LINES_NAME = /\.(jsonl|ndjson)(\.gz)?$/i;
const LINES_A_PIECE = 500;
const TOO_LONG = `a JSON list may have ${inMillions(LIMITS.jsonList)} characters. Save it as JSON Lines.`;

/**
 * Whether the first line is an object of its own and more follow. A lone line may be an item with a list of photos or
 * the wrapper of such a list, which only the file's name tells apart. Any other JSON is one value.
 */
export async function isJsonLines(file: string, texts: AsyncIterable<string>): Promise<boolean> {
  let start = "";
  let broken = false;
  for await (const piece of texts) {
    start += start ? piece : piece.trimStart();
    broken ||= piece.includes("\n");
    const end = broken && piece.trim() ? start.trimEnd().indexOf("\n") : -1;
    if (end >= 0) return isWholeObject(start.slice(0, end));
    if (start.length > LIMITS.row) return false;
  }
  return LINES_NAME.test(file) && isWholeObject(start);
}

function isWholeObject(line: string): boolean {
  return line[0] === "{" && line.trimEnd().endsWith("}");
}

/** The items of one JSON value, as pieces of JSON Lines: a list, an object that wraps one, or a single item. */
export async function documentAsLines(
  file: string,
  texts: AsyncIterable<string>,
  options: TableOptions,
): Promise<{ pieces: string[]; notes: string[] }> {
  const document = parseDocument(file, await joinText(file, texts, LIMITS.jsonList, TOO_LONG));
  const lists = findLists(document, options);
  if (lists.length > 1) {
    const names = lists.slice(0, 5).map(({ path }) => `"${path}"`);
    throw new InputError(`the items could be in ${names.join(" or ")}. Save that list as a file of its own.`, { file });
  }
  const [{ path, values } = { path: "", values: [document] }] = lists;
  const pieces: string[] = [];
  for (let first = 0; first < values.length; first += LINES_A_PIECE) {
    const lines = values.slice(first, first + LINES_A_PIECE).map((value, at) => {
      const place = { file, row: first + at + 1 };
      if (!isObject(value)) throw new InputError('each item must be an object, such as {"title": "Desk lamp"}.', place);
      return `${nestedText(value, place)}\n`;
    });
    pieces.push(lines.join("").replace(MARKED_NUMBER, "$1"));
  }
  return { pieces, notes: path ? [`The items are the list "${path}"; the rest of the file was left out.`] : [] };
}

function parseDocument(file: string, text: string): unknown {
  try {
    // First as it is, so that a message gives the position in the file.
    JSON.parse(text);
    return JSON.parse(replaceNumbers(text, (number) => `"\\u0000${number}"`));
  } catch (error) {
    throw new InputError(`this is neither valid JSON nor one object a line: ${(error as Error).message}.`, { file });
  }
}

interface List {
  readonly path: string;
  readonly values: readonly unknown[];
}

/** The lists that may be the items. An item has lists too, such as its variants, and is known by its own columns. */
function findLists(value: unknown, options: TableOptions, keys: readonly string[] = []): List[] {
  if (Array.isArray(value)) {
    const fits = keys.length === 0 || (value.length > 0 ? isObject(value[0]) : LIST_NAME.test(keys[keys.length - 1]));
    return fits ? [{ path: keys.join("."), values: value }] : [];
  }
  if (!isObject(value) || keys.length >= LIMITS.nesting) return [];
  const under = (some: readonly string[]): List[] =>
    some.flatMap((key) => findLists(value[key], options, [...keys, key]));
  const named = under(Object.keys(value).filter((key) => LIST_NAME.test(key)));
  if (named.length > 0 || isItem(value, options)) return named;
  return under(Object.keys(value).filter((key) => !LIST_NAME.test(key)));
}

function isItem(value: JsonObject, { isColumn }: TableOptions): boolean {
  return Object.keys(value).some((key) => typeof value[key] === "string" && isColumn?.(key));
}
