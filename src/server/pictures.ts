import pLimit from "p-limit";
import type { Collection } from "../collection/collection.ts";
import { found, NotFoundError } from "../collection/errors.ts";
import { pictureFolders, pictureOf, readSources } from "../collection/items.ts";
import type { ItemRow } from "../collection/store/tables.ts";
import { FileCache } from "../io/file-cache.ts";
import { loadPicture } from "../signals/load-picture.ts";
import type { Services } from "./route.ts";

const SIZES = [160, 320, 640, 1280];
const LIMITS = { maxBytes: 2e9, maxAgeMs: 30 * 86_400_000 };

const caches = new WeakMap<Collection, FileCache>();
// Leaves threads free for sign-ins and files while a grid of pictures is scaled.
const scaling = pLimit(2);
const loading = pLimit(16);

/** Always encoded anew, so that only pixels leave the server, whatever the file is. */
export async function scaledPicture(
  { collection, runtime }: Services,
  item: ItemRow,
  wanted = 640,
): Promise<Uint8Array> {
  const side = SIZES.find((size) => size >= wanted) ?? SIZES[SIZES.length - 1];
  const sources = await readSources(collection);
  const picture = found(pictureOf(item, sources), "picture");
  const cache = caches.get(collection) ?? new FileCache(collection.path("previews", "staff"), LIMITS);
  caches.set(collection, cache);
  const name = `${item.key} ${item.edition} ${item.picture} ${side}`;
  const known = await cache.get(name);
  if (known) return known;
  const { decodePicture, pictureProblem } = await import("../signals/decode-picture.ts");
  try {
    const scaled = await loading(async () => {
      const bytes = await loadPicture({ ...runtime, pictureFolders: pictureFolders(sources) }, picture);
      return scaling(async () =>
        (await decodePicture(bytes))
          .resize(side, side, { fit: "inside", withoutEnlargement: true })
          .webp({ effort: 2 })
          .toBuffer(),
      );
    });
    await cache.set(name, scaled);
    return scaled;
  } catch (cause) {
    throw new NotFoundError(`The picture cannot be shown: ${pictureProblem(cause)}.`, undefined, { cause });
  }
}
