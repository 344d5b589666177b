import { getEncoding } from "encoding-sniffer/sniffer";
import { InputError } from "../catalog/errors.ts";
import type { Bytes, Reading } from "./source.ts";

/** The text of a file in the encoding that it declares, else `encoding`. Bytes that do not fit it are an error. */
export function readText({ name, head, chunks }: Bytes, encoding = "utf-8"): Reading<string> {
  return async function* (again) {
    // A declaration is on the first line; further down, it would be HTML in a cell.
    const maxBytes = head.indexOf("\n") + 1 || undefined;
    const decoder = new TextDecoder(getEncoding(head, { maxBytes, defaultEncoding: encoding }), {
      fatal: true,
    });
    try {
      for await (const chunk of chunks(again)) yield decoder.decode(chunk, { stream: true });
      decoder.decode();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ERR_ENCODING_INVALID_ENCODED_DATA") throw error;
      throw new InputError(
        `this is not ${decoder.encoding.toUpperCase()} text. Save it as UTF-8 ("CSV UTF-8" in Excel), or name its ` +
          "encoding: --encoding windows-1252 reads Excel's plain CSV in Western languages.",
        { file: name },
      );
    }
  };
}
