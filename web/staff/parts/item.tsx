import { Fragment, type ReactNode } from "react";
import type { Item } from "../../api/routes.ts";

export const FIELD_NAMES: Record<string, string> = {
  title: "Title",
  description: "Description",
  image: "Picture",
  category: "Category",
  id: "Id",
  sku: "SKU",
  brand: "Brand",
  keywords: "Keywords",
  merchantCategory: "Shop's category",
  creator: "Author",
  date: "Date",
  place: "Place",
  credit: "Credit",
  copyright: "Copyright",
  usageTerms: "Usage terms",
};

const SIZES = { thumbnail: 160, tile: 320, large: 1280 };

export function pictureUrl({ picture }: Item, size: keyof typeof SIZES): string | undefined {
  return picture ? `${picture}&size=${SIZES[size]}` : undefined;
}

/** A photo often has no title. */
export function nameOf({ title, id }: Pick<Item, "title" | "id">): string {
  return title || id;
}

export function ItemFacts({ item }: { item: Item }): ReactNode {
  return (
    <dl className="facts small">
      {Object.entries(item.facts).map(([fact, value]) => (
        <Fragment key={fact}>
          <dt>{FIELD_NAMES[fact] ?? fact}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
      <dt>From</dt>
      <dd>
        {item.source}, {item.id}
      </dd>
    </dl>
  );
}
