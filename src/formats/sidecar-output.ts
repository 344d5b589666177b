import { InputError, isInputError } from "../catalog/errors.ts";
import { number } from "../catalog/figures.ts";
import { confine } from "../io/confine.ts";
import { hasPhotoExtension } from "./photos/photo-files.ts";
import { writeSidecar } from "./photos/sidecar.ts";
import { Publishing } from "./publishing.ts";
import type { SortedOptions, SortedOutput, SortedSource } from "./sorted.ts";

const NAMED = 10;

/** Writes each photo's categories to its XMP sidecar. */
export function openSidecarOutput({ name, format }: SortedSource, options: SortedOptions): SortedOutput {
  const isTable = format !== undefined && format !== "photos";
  const folder = isTable ? options.images : undefined;
  if (isTable && folder === undefined) {
    throw new InputError("--for xmp needs a folder of photos, and this is a table. Name their folder with --images.", {
      file: name,
    });
  }
  if (options.output !== undefined || options.toColumn !== undefined) {
    throw new InputError("--for xmp writes a sidecar beside each photo, so it takes no -o and no --to-column.");
  }
  const publishing = new Publishing(options.include);
  const faults: string[] = [];
  let written = 0;
  return {
    async write(items, results) {
      for (const [i, { picture }] of items.entries()) {
        if (!picture || !publishing.admits(results[i])) continue;
        try {
          await writeSidecar(folder === undefined ? picture : await photoIn(folder, picture), results[i]);
          written++;
        } catch (error) {
          // One broken sidecar is left as it is, and must not keep the other photos from theirs.
          if (!isInputError(error)) throw error;
          faults.push(error.message);
        }
      }
    },
    async close() {
      if (faults.length > 0 && written === 0) throw new InputError(`No sidecar could be written. ${faults[0]}`);
      const failed =
        faults.length > 0 ? [`Sidecars that could not be written: ${faults.length}.`, ...faults.slice(0, NAMED)] : [];
      return [...publishing.notes(`Sidecars written: ${number(written)}.`), ...failed];
    },
    abort: async () => {},
  };
}

/** The paths in a table are someone else's text, and must not decide in which folder files are written. */
async function photoIn(folder: string, picture: string): Promise<string> {
  const photo = await confine(picture, [folder]).catch(() => undefined);
  if (photo !== undefined && hasPhotoExtension(photo)) return photo;
  throw new InputError(`this is not a photo in ${folder}.`, { file: picture });
}
