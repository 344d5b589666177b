import { InputError } from "../../catalog/errors.ts";
import type { StoredStatus } from "../../collection/store/tables.ts";
import type { Span } from "../text/highlight.ts";

/** Customers see what is published. The operator sees every item that is not withdrawn, and every column. */
export type Audience = "customer" | "operator";

export const SORTS = ["relevance", "added", "newest", "oldest"] as const;
export type Sort = (typeof SORTS)[number];

export interface FieldValue {
  readonly field: string;
  readonly value: string;
}

export function parseFieldValue(text: string): FieldValue {
  const at = text.indexOf("=");
  if (at < 1) throw new InputError(`The filter "${text}" names no field. Write it as field=value, such as brand=Acme.`);
  return { field: text.slice(0, at), value: text.slice(at + 1) };
}

/** An item must pass all that are given. */
export interface Filters {
  /** With everything below it. An item's other categories count too. */
  readonly categoryKey?: number;
  /** In any of these, or below one. */
  readonly anyCategory?: readonly number[];
  /** A year, a month or a day. An item is found if any day that its date may mean is in the range. */
  readonly from?: string;
  readonly to?: string;
  /** Words of the author's name, and of the place. */
  readonly creator?: string;
  readonly place?: string;
  /** Whole values, as facets list them. Of several for one field, any will do. */
  readonly values?: readonly FieldValue[];
  readonly statuses?: readonly StoredStatus[];
  readonly published?: boolean;
}

export interface SearchRequest extends Filters {
  readonly audience: Audience;
  readonly query?: string;
  /** Another query, such as a saved search, that must find the item too. */
  readonly within?: string;
  /** Categories whose items move up. */
  readonly prefer?: readonly number[];
  /** `added` is by publication; `newest` and `oldest` are by the item's own date. */
  readonly sort?: Sort;
  /** False matches by words alone. */
  readonly meaning?: boolean;
  readonly facets?: boolean;
  readonly limit?: number;
  /** The `next` of the page before. */
  readonly cursor?: string;
}

export interface Hit {
  readonly key: number;
  readonly id: string;
  readonly title: string;
  /** `A > B` */
  readonly category: string | null;
  /** The category is a model's guess that no person has confirmed. */
  readonly automatic: boolean;
  readonly score: number;
  /** Found by meaning or by some of the words, not by all of them. */
  readonly related: boolean;
  readonly preferred: boolean;
  readonly creator?: string;
  /** As the catalogue writes it. */
  readonly date?: string;
  readonly place?: string;
  readonly hasPicture: boolean;
  /** Where the title matches. */
  readonly highlights: Span[];
  /** The part of the description that matches, when the title does not. */
  readonly excerpt?: { readonly text: string; readonly highlights: Span[] };
  /** For the operator only. */
  readonly status?: StoredStatus;
  readonly published?: boolean;
}

export interface CategoryCount {
  readonly key: number;
  readonly name: string;
  readonly count: number;
}

export interface Facets {
  /** The chosen category, after those above it. */
  readonly trail: { key: number; name: string }[];
  /** The level below the chosen category, or the top level. */
  readonly categories: CategoryCount[];
  readonly years: { year: number; count: number }[];
  readonly fields: { field: string; values: { value: string; count: number }[] }[];
}

export interface SearchResult {
  readonly total: number;
  readonly hits: Hit[];
  /** The cursor of the next page, if there is one. */
  readonly next: string | null;
  /** Words that nothing has, and what was searched for in their place. */
  readonly corrections: { typed: string; used: string }[];
  readonly facets?: Facets;
}
