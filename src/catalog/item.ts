export const SIGNALS = ["words", "meaning", "picture"] as const;
export type Signal = (typeof SIGNALS)[number];

/** What a catalogue may say of an item besides its title, description, picture and category. */
export const FACTS = [
  "sku",
  "brand",
  "keywords",
  "merchantCategory",
  "creator",
  "date",
  "place",
  "credit",
  "copyright",
  "usageTerms",
] as const;
export type Fact = (typeof FACTS)[number];

/** An offer with its variants, or a photo. */
export interface Item {
  readonly id: string;
  readonly title: string;
  /** Plain text. */
  readonly description?: string;
  readonly facts?: Readonly<Partial<Record<Fact, string>>>;
  /** An absolute path or an http(s) URL. Whether it may be opened is decided when it is opened. */
  readonly picture?: string;
  /** The categories that a person gave, as written (id, path or leaf name), the primary one first. */
  readonly labels?: readonly string[];
}

/** Everything that the text signals read. A label is never part of it. */
export function itemText({ title, description, facts }: Item): string {
  if (!description && !facts) return title;
  return [title, facts?.brand, facts?.merchantCategory, facts?.keywords, description].filter(Boolean).join(". ");
}
