import { LRUCache } from "lru-cache";
import type { Db } from "../../collection/store/dialect.ts";
import type { ItemRow } from "../../collection/store/tables.ts";
import type { Archive } from "../archive.ts";
import { factsOf } from "../index/fields.ts";
import { readArchiveSettings } from "../settings.ts";
import { type LicenceType, readItemLicences, readLicenceTypes } from "./licence-types.ts";

/** Whose a picture is, and what it says of its own use. */
export interface Rights {
  readonly creator: string;
  /** The line to print with it. */
  readonly credit: string;
  readonly usageTerms: string;
  /** Whether there is an original to hand over. */
  readonly deliverable: boolean;
}

export interface Offer extends Omit<Rights, "deliverable"> {
  /** None when it is not for sale. */
  readonly licences: LicenceType[];
}

type Embedded = Partial<Record<"creator" | "credit" | "copyright" | "usageTerms", string>>;

const embeddedRights = new LRUCache<string, Embedded>({ max: 5000, ttl: 60_000 });

/** From the catalogue and from the file: a CSV may list a photo whose own metadata restricts it. */
export async function readRights(archive: Archive, item: ItemRow): Promise<Rights> {
  const embedded = item.picture ? await readEmbedded(archive, item) : undefined;
  const facts = factsOf(item);
  const { creator = "", credit, copyright } = { ...embedded, ...facts };
  const owner = credit || copyright || (await readArchiveSettings(archive.collection.db)).name;
  return {
    creator,
    credit: owner.includes(creator) ? owner : `${creator} / ${owner}`,
    usageTerms: [...new Set([facts.usageTerms, embedded?.usageTerms])].filter(Boolean).join(" "),
    deliverable: embedded !== undefined,
  };
}

async function readEmbedded(archive: Archive, item: ItemRow): Promise<Embedded | undefined> {
  const name = JSON.stringify([archive.collection.folder, item.key, item.edition, item.picture]);
  try {
    const known = embeddedRights.get(name);
    if (known) return known;
    const { readPhotoMetadata } = await import("../../formats/photos/metadata.ts");
    const { creator, credit, copyright, usageTerms } = await readPhotoMetadata(await archive.readPicture(item));
    const embedded = { creator: creator.join(", "), credit, copyright, usageTerms };
    embeddedRights.set(name, embedded);
    return embedded;
  } catch {
    return undefined;
  }
}

/** A photo that restricts its own use has only the types that staff chose for it. */
export async function licencesFor(
  db: Db,
  itemKey: number,
  { deliverable, usageTerms }: Rights,
): Promise<LicenceType[]> {
  if (!deliverable) return [];
  const chosen = await readItemLicences(db, itemKey);
  return (await readLicenceTypes(db)).filter(
    ({ key, offered }) => offered && (chosen ? chosen.includes(key) : !usageTerms),
  );
}

export async function offerFor(archive: Archive, item: ItemRow): Promise<Offer> {
  const rights = await readRights(archive, item);
  const { deliverable: _, ...shown } = rights;
  return { ...shown, licences: await licencesFor(archive.collection.db, item.key, rights) };
}
