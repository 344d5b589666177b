import type { ReadOptions } from "../catalogue.ts";
import type { Table } from "../tables/table.ts";
import type { Layout } from "./layout.ts";
import { magentoLayout } from "./magento.ts";
import { merchantLayout } from "./merchant.ts";
import { plainLayout } from "./plain.ts";
import { shopifyLayout } from "./shopify.ts";
import { wooCommerceLayout } from "./woocommerce.ts";

/** The layout of the system that a header comes from, if it is one that we know. */
export function systemLayout(header: readonly string[]): Layout | undefined {
  return shopifyLayout(header) ?? magentoLayout(header) ?? wooCommerceLayout(header) ?? merchantLayout(header);
}

export function recogniseLayout({ name, format, header }: Table, options: ReadOptions): Layout {
  const feed = format === "rss" || format === "atom" ? merchantLayout(header, true) : undefined;
  return feed ?? systemLayout(header) ?? plainLayout(name, header, options);
}

/** A feed is named with its syntax; the shops' exports are always tables. */
export function formatName({ format }: Table, { system }: Pick<Layout, "system">): string {
  return system === "merchant" ? `merchant-${format}` : (system ?? format);
}
