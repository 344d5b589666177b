import { InputError } from "../catalog/errors.ts";
import { type Category, Taxonomy } from "../catalog/taxonomy.ts";
import type { OutputOptions } from "../formats/sorted.ts";
import { withStandard } from "../formats/taxonomy/standard.ts";

/** Top-level names that Google's and Shopify's taxonomies share. */
const STANDARD_TOP =
  /^(Animals & Pet Supplies|Apparel & Accessories|Arts & Entertainment|Business & Industrial|Cameras & Optics|Food, Beverages & Tobacco|Health & Beauty|Home & Garden|Luggage & Bags|Sporting Goods|Toys & Games|Vehicles & Parts)$/;

/**
 * As much of a taxonomy as a sorted file shows, for an import file. Only some standards can be told by their ids, and
 * a wrong guess would write one over the shop's navigation.
 */
export function sortedTaxonomy(file: string, categories: readonly Category[], options: OutputOptions): Taxonomy {
  const entries = categories.map(({ id, names }) => ({ id, names }));
  const identified = entries.filter(({ id }) => id);
  const known = identified.length > 0 ? withStandard(identified) : undefined;
  if (known?.standard) return new Taxonomy(known);
  const unsure = known !== undefined || entries.some(({ names }) => STANDARD_TOP.test(names[0]));
  if (unsure && options.for !== "xmp" && options.toColumn === undefined) {
    throw new InputError(
      "these may be a standard's categories, which have a field of their own. Give the --taxonomy that they were " +
        "sorted into, or name the column with --to-column.",
      { file },
    );
  }
  return new Taxonomy({ entries, inferred: true });
}
