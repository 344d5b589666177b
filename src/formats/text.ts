// Node's own TextDecoder is several times slower on a stream.
import { TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { getEncoding } from "encoding-sniffer/sniffer";
import { InputError } from "../catalog/errors.ts";
import type { Bytes, Reading } from "./source.ts";

const NAME_IT = ", or name its encoding: --encoding windows-1252 reads Excel's plain CSV in Western languages.";

/** The text of a file in the encoding that it declares, else `encoding`. Bytes that do not fit it are an error. */
export function readText({ name, head, chunks }: Bytes, encoding?: string): Reading<string> {
  return async function* (again) {
    // A declaration is on the first line; further down, it would be HTML in a cell.
    const maxBytes = head.indexOf("\n") + 1 || undefined;
    const label = getEncoding(head, { maxBytes, defaultEncoding: encoding ?? "utf-8" });
    // This adds the code pages of East Asia, which are slow to load.
    if (!/^utf/i.test(label)) await import("@exodus/bytes/encoding.js");
    const decoder = new TextDecoder(label, { fatal: true });
    function decode(chunk?: Uint8Array): string {
      try {
        return decoder.decode(chunk, { stream: chunk !== undefined });
      } catch (cause) {
        throw new InputError(
          `this is not ${decoder.encoding.toUpperCase()} text. Save it as UTF-8 ("CSV UTF-8" in Excel)` +
            (encoding === "utf-8" ? "." : NAME_IT),
          { file: name },
          { cause },
        );
      }
    }
    for await (const chunk of chunks(again)) yield decode(chunk);
    decode();
  };
}
