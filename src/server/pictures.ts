import { found, NotFoundError } from "../collection/errors.ts";
import { pictureFolders, pictureOf, readSources } from "../collection/items.ts";
import { cachedPreview } from "../collection/previews.ts";
import type { ItemRow } from "../collection/store/tables.ts";
import { loadPicture } from "../signals/load-picture.ts";
import type { Services } from "./route.ts";

const SIZES = [160, 320, 640, 1280];

/** Always encoded anew, so that only pixels leave the server, whatever the file is. */
export async function scaledPicture(
  { collection, runtime }: Services,
  item: ItemRow,
  wanted = 640,
): Promise<Uint8Array> {
  const side = SIZES.find((size) => size >= wanted) ?? SIZES[SIZES.length - 1];
  const sources = await readSources(collection);
  const picture = found(pictureOf(item, sources), "picture");
  const { decodePicture, pictureProblem } = await import("../signals/decode-picture.ts");
  return cachedPreview(
    collection,
    "staff",
    `${item.key} ${item.edition} ${item.picture} ${side}`,
    () => loadPicture({ ...runtime, pictureFolders: pictureFolders(sources) }, picture),
    async (original) =>
      (await decodePicture(original))
        .resize(side, side, { fit: "inside", withoutEnlargement: true })
        .webp({ effort: 2 })
        .toBuffer(),
  ).catch((cause) => {
    throw new NotFoundError(`The picture cannot be shown: ${pictureProblem(cause)}.`, undefined, { cause });
  });
}
