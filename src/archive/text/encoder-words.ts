import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { openRuntime } from "../../io/runtime.ts";
import { locateEncoder } from "../../signals/encoders/locate.ts";
import type { EncoderSpec } from "../../signals/features.ts";

const known = new Map<string, Promise<ReadonlySet<string>>>();

/** The words that an encoder's tokenizer has whole, which serve as a dictionary of common words. */
export function encoderWords(encoder: EncoderSpec): Promise<ReadonlySet<string>> {
  // A missing encoder is reported where it is needed for meaning.
  const words = known.get(encoder.revision) ?? readWords(encoder).catch(() => new Set<string>());
  known.set(encoder.revision, words);
  return words;
}

async function readWords(encoder: EncoderSpec): Promise<Set<string>> {
  const { folder } = await locateEncoder("text", encoder, undefined, openRuntime());
  const { vocab } = JSON.parse(await readFile(join(folder, "tokenizer.json"), "utf8")).model;
  // Unigram lists pieces with scores, and marks the start of a word. WordPiece maps them to ids.
  if (!Array.isArray(vocab)) return new Set(Object.keys(vocab));
  return new Set(vocab.flatMap(([piece]: [string]) => (/^▁[a-z]{5,}$/.test(piece) ? piece.slice(1) : [])));
}
