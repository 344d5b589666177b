import { InputError } from "../catalog/errors.ts";
import type { Bytes } from "./source.ts";
import { readText } from "./text.ts";

/** A file's text in one string, for the formats that are not streamed. */
export async function readWholeText(bytes: Bytes, maxCharacters: number, encoding?: string): Promise<string> {
  let text = "";
  for await (const part of readText(bytes, encoding)()) {
    text += part;
    if (text.length > maxCharacters) {
      throw new InputError(`it is over the limit of ${maxCharacters / 1e6} million characters.`, { file: bytes.name });
    }
  }
  return text;
}
