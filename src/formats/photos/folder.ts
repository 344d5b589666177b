import { basename, extname, join, resolve } from "node:path";
import { InputError, isInputError } from "../../catalog/errors.ts";
import type { Item } from "../../catalog/item.ts";
import type { Taxonomy } from "../../catalog/taxonomy.ts";
import type { Catalogue, CatalogueItem, ReadOptions } from "../catalogue.ts";
import { PATH_SEPARATOR } from "../layouts/paths.ts";
import { isMediaTopic } from "../taxonomy/iptc.ts";
import { type PhotoMetadata, readPhoto } from "./metadata.ts";
import { hasPhotoExtension, listFiles, sidecarNames } from "./photo-files.ts";

const PHOTOS_AT_ONCE = 32;
const NO_METADATA: PhotoMetadata = { keywords: [], hierarchicalKeywords: [], creator: [], topics: [] };
const COLUMNS = {
  id: "id",
  image: "image",
  title: "headline",
  description: "caption",
  keywords: "keywords",
  creator: "creator",
  date: "date",
  place: "place",
  credit: "credit",
  copyright: "copyright",
  usageTerms: "usage_terms",
} as const;

/** Every photo in a folder and under it, one item each, with its path in the folder as its id. */
export async function openPhotoFolder(name: string, options: ReadOptions = {}): Promise<Catalogue> {
  const folder = resolve(name);
  const files = new Set(await listFiles(name));
  const photos = [...files].filter(hasPhotoExtension);
  if (photos.length === 0) {
    throw new InputError("the folder holds no JPEG, PNG, WebP, AVIF, GIF, TIFF or HEIC file.", { file: name });
  }
  const faults: string[] = [];
  let unplaced = 0;
  let done = 0;

  const readItem = async (id: string, row: number): Promise<CatalogueItem> => {
    const picture = join(folder, id);
    const sidecar = sidecarNames(id).find((candidate) => files.has(candidate));
    const metadata = await readPhoto(picture, sidecar && join(folder, sidecar)).catch((error) => {
      if (!isInputError(error)) throw error;
      faults.push(error.message);
      return readPhoto(picture, undefined).catch(() => NO_METADATA);
    });
    const labels = photoLabels(metadata, options.taxonomy);
    if (labels.length === 0 && metadata.topics.length > 0) unplaced++;
    const { item, cells } = photoItem(id, metadata);
    const labelled = labels.length > 0 && !options.ignoreLabels;
    return {
      ...item,
      picture,
      labels: labelled ? labels : undefined,
      row,
      rows: [[...cells, labels.join(PATH_SEPARATOR)]],
    };
  };

  return {
    name,
    format: "photos",
    header: [...Object.values(COLUMNS), "category"],
    columns: options.ignoreLabels ? COLUMNS : { ...COLUMNS, category: "category" },
    pictureFolder: folder,
    linkedFolder: options.images && resolve(options.images),
    get notes(): string[] {
      const others = [...files].filter((file) => !hasPhotoExtension(file) && !/\.xmp$/i.test(file));
      return [
        others.length > 0 && `Files left out because they are not photos: ${others.length}, such as ${others[0]}.`,
        faults.length > 0 && `Photos read without some metadata: ${faults.length}. ${faults.toSorted()[0]}`,
        unplaced > 0 && `Photos whose subject codes are not in the taxonomy, and so are not labels: ${unplaced}.`,
      ].filter((note) => note !== false);
    },
    async *batches(): AsyncIterable<readonly CatalogueItem[]> {
      while (done < photos.length) {
        const batch = photos.slice(done, done + PHOTOS_AT_ONCE).map((id, at) => readItem(id, done + at + 2));
        done += batch.length;
        yield await Promise.all(batch);
      }
    },
    shareRead: () => done / photos.length,
  };
}

/** The topics that are labels, the deepest first. With no taxonomy to map Subject Codes, only Media Topics are. */
function photoLabels({ topics }: PhotoMetadata, taxonomy: Taxonomy | undefined): string[] {
  if (!taxonomy) return topics.filter(isMediaTopic);
  const named = topics.map((topic) => taxonomy.exactMatches(topic)).filter((matches) => matches.length === 1);
  return [...new Set(named.flat())].sort((a, b) => b.names.length - a.names.length).map(({ id, path }) => id ?? path);
}

function photoItem(id: string, metadata: PhotoMetadata): { item: Item; cells: string[] } {
  const { caption = "", date, place, credit, copyright, usageTerms } = metadata;
  // Many tools fill an empty title with the file's name or with the caption.
  const filler = [basename(id), basename(id, extname(id)), caption].includes(metadata.headline ?? "");
  const headline = filler ? "" : (metadata.headline ?? "");
  const leaves = metadata.hierarchicalKeywords.map((path) => path.slice(path.lastIndexOf("|") + 1));
  const keywords = [...new Set([...metadata.keywords, ...leaves])].join(", ");
  const facts = { keywords, creator: metadata.creator.join(", "), date, place, credit, copyright, usageTerms };
  return {
    item: {
      id,
      title: headline || caption,
      description: (headline && caption) || undefined,
      facts: Object.fromEntries(Object.entries(facts).filter(([, value]) => value)),
    },
    cells: [id, id, headline, caption, ...Object.values(facts).map((value) => value ?? "")],
  };
}
