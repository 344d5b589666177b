import { findColumn } from "../column-names.ts";
import { categoryField, freeTextField, type Layout } from "./layout.ts";

const OWN_ATTRIBUTES = ["image_link", "item_group_id", "google_product_category"];
const COMMON_ATTRIBUTES = ["link", "availability", "condition", "product_type"];

/** A Google Merchant feed. Offers with one `item_group_id`, or else one `id`, are one product. */
export function merchantLayout(header: readonly string[], isFeed = false): Layout | undefined {
  const find = (name: string): number => findColumn(header, name, `g:${name}`);
  const all = (...names: string[]): number[] => names.map(find).filter((index) => index >= 0);
  const id = find("id");
  const own = all(...OWN_ATTRIBUTES).length;
  if (!isFeed && (id < 0 || find("title") < 0 || own === 0 || own + all(...COMMON_ATTRIBUTES).length < 2))
    return undefined;
  return {
    system: "merchant",
    roles: {
      id: all("id", "guid"),
      title: all("title"),
      description: all("description", "summary", "content"),
      image: all("image_link", "additional_image_link", "image"),
      sku: all("mpn"),
      brand: all("brand"),
    },
    categories: [
      ...categoryField(find("google_product_category"), "google"),
      ...categoryField(find("category")),
      ...freeTextField(find("product_type")),
    ],
    variants: {
      columns: [find("item_group_id"), id],
      key: ([group, own]) => group.trim() || own.trim(),
    },
  };
}
