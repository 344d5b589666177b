import type { CategoryEntry, Standard, TaxonomyData } from "../../catalog/taxonomy.ts";
import { isMediaTopic, withNewsCodes } from "./iptc.ts";

const SHOPIFY_PREFIX = "gid://shopify/TaxonomyCategory/";
/** Animals, apparel, arts, baby, business and cameras: Google's first top-level ids, the same in every language. */
const GOOGLE_TOP_IDS = ["1", "166", "8", "537", "111", "141"];

/** Tells a standard by its ids, so that a converted copy is known too, and adds the other spellings of those ids. */
export function withStandard(entries: readonly CategoryEntry[], stated?: Standard): TaxonomyData {
  if (entries.some(({ id }) => isMediaTopic(id))) return { entries: withNewsCodes(entries), standard: "iptc" };
  if (entries.every(({ id }) => id?.startsWith(SHOPIFY_PREFIX))) {
    const shortId = (entry: CategoryEntry): string => entry.id?.slice(SHOPIFY_PREFIX.length) ?? "";
    return {
      entries: entries.map((entry) => ({ ...entry, aliases: [shortId(entry), ...(entry.aliases ?? [])] })),
      standard: "shopify",
    };
  }
  const tops = new Set(entries.filter(({ names }) => names.length === 1).map(({ id }) => id));
  // A long flat list that is numbered from 1 has those ids too.
  const isGoogle = tops.size < 30 && GOOGLE_TOP_IDS.every((id) => tops.has(id));
  return { entries, standard: stated ?? (isGoogle ? "google" : undefined) };
}
