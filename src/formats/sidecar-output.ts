import { InputError } from "../catalog/errors.ts";
import { writeSidecar } from "./photos/sidecar.ts";
import { Publishing } from "./publishing.ts";
import type { SortedOptions, SortedOutput, SortedSource } from "./sorted.ts";

/** Writes each photo's categories to its XMP sidecar. */
export function openSidecarOutput({ name, format }: SortedSource, options: SortedOptions): SortedOutput {
  // The paths in a table are someone else's text, and must not decide where files are written.
  if (format !== undefined && format !== "photos") {
    throw new InputError("--for xmp needs a folder of photos, and this is a table.", { file: name });
  }
  if (options.output !== undefined || options.toColumn !== undefined) {
    throw new InputError("--for xmp writes a sidecar beside each photo, so it takes no -o and no --to-column.");
  }
  const publishing = new Publishing(options.include);
  let written = 0;
  return {
    async write(items, results) {
      for (const [i, { picture }] of items.entries()) {
        if (!picture || !publishing.admits(results[i])) continue;
        await writeSidecar(picture, results[i]);
        written++;
      }
    },
    close: async () => publishing.notes(`Sidecars written: ${written.toLocaleString("en")}.`),
    abort: async () => {},
  };
}
