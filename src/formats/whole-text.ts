import { InputError } from "../catalog/errors.ts";
import type { Bytes } from "./source.ts";
import { readText } from "./text.ts";

/** A file's text in one string, for the formats that are not streamed. */
export function readWholeText(bytes: Bytes, maxCharacters: number, encoding?: string): Promise<string> {
  const problem = `it is over the limit of ${maxCharacters / 1e6} million characters.`;
  return joinText(bytes.name, readText(bytes, encoding)(), maxCharacters, problem);
}

/** Stops with `problem` as soon as the text is too long. */
export async function joinText(
  file: string,
  parts: AsyncIterable<string>,
  maxCharacters: number,
  problem: string,
): Promise<string> {
  let text = "";
  for await (const part of parts) {
    text += part;
    if (text.length > maxCharacters) throw new InputError(problem, { file });
  }
  return text;
}
