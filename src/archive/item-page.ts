import { readTree } from "../collection/category-tree.ts";
import { found } from "../collection/errors.ts";
import { otherKeys } from "../collection/items.ts";
import type { Db } from "../collection/store/dialect.ts";
import type { ItemRow } from "../collection/store/tables.ts";
import type { Archive } from "./archive.ts";
import { factsOf, otherFields, readOtherColumns } from "./index/fields.ts";
import { type Offer, offerFor } from "./licensing/offer.ts";
import { isVisible } from "./search/hits.ts";
import type { Audience } from "./search/request.ts";
import { readArchiveSettings } from "./settings.ts";

export interface ItemPage extends Offer {
  readonly key: number;
  readonly id: string;
  readonly title: string;
  readonly description: string | null;
  readonly hasPicture: boolean;
  readonly date?: string;
  readonly place?: string;
  readonly brand?: string;
  readonly keywords: string[];
  /** The primary one first. */
  readonly categories: { key: number; path: string }[];
  readonly automatic: boolean;
  readonly fields: { name: string; values: string[] }[];
}

/** An item that this audience may not see is answered exactly as one that does not exist. */
export async function visibleItem(db: Db, audience: Audience, key: number): Promise<ItemRow> {
  const item = await db.selectFrom("items").selectAll().where("key", "=", key).executeTakeFirst();
  return found(item && isVisible(item, audience) ? item : undefined, "item");
}

export async function readItemPage(archive: Archive, key: number): Promise<ItemPage> {
  const { collection } = archive;
  const item = await visibleItem(collection.db, "customer", key);
  const tree = await readTree(collection);
  const { publicFields } = await readArchiveSettings(collection.db);
  const { date, place, brand, keywords } = factsOf(item);
  const categories = [item.categoryKey, ...otherKeys(item)].flatMap((one) => tree.follow(one) ?? []);
  return {
    key,
    id: item.id,
    title: item.title,
    description: item.description,
    hasPicture: item.picture !== null,
    date,
    place,
    brand,
    keywords: [...new Set(keywords?.split(/[,;]/).map((word) => word.trim()))].filter(Boolean),
    categories: [...new Set(categories)].map(({ key, path }) => ({ key, path })),
    automatic: categories.length > 0 && item.status !== "kept",
    fields: otherFields(item, await readOtherColumns(collection.db)).flatMap(([name, values]) =>
      publicFields.includes(name) ? { name, values } : [],
    ),
    ...(await offerFor(archive, item)),
  };
}
