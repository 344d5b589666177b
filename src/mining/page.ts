export interface Link {
  readonly url: string;
  readonly text: string;
  /**
   * `content` is in the page's own part and `menu` in its navigation. `paging` leads to more of the same list,
   * `product` to one offer, and `related` to a category that belongs elsewhere.
   */
  readonly kind: "content" | "menu" | "paging" | "product" | "related";
  /** The link that heads the list that this one is in. */
  readonly under?: string;
}

/** A link with the text that describes it. */
export interface Listing {
  readonly url: string;
  readonly title: string;
  readonly blocks: readonly string[];
  /** Whether the markup sets it off as an entry: a list item, a table row or a card. */
  readonly isEntry: boolean;
  /** Whether it has a price, or is marked up as a product. */
  readonly isProduct: boolean;
}

/** Whether a listing says enough by itself, so that its own page is not needed. */
export function isDescribed({ blocks }: Pick<Listing, "blocks">): boolean {
  return blocks.join(" ").length >= 30;
}

/** What is kept of a web page. It is plain data, so that an interrupted run can store it. */
export interface Page {
  readonly url: string;
  readonly title: string;
  /** Its meta description. */
  readonly summary: string;
  /** Whether its markup says that it shows one product. */
  readonly isProduct: boolean;
  /** The URLs of its breadcrumbs, from the top down. */
  readonly trail: readonly string[];
  /** The links that may be followed. */
  readonly links: readonly Link[];
  readonly listings: readonly Listing[];
  /** The list items that have no link. */
  readonly entries: readonly string[];
  /** The rest of its own text, block by block. */
  readonly prose: readonly string[];
}
