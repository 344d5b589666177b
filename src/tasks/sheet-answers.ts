import type { CatalogueItem } from "../formats/catalogue.ts";
import { columnKey } from "../formats/column-names.ts";
import { hasOwnId } from "../formats/row-item.ts";
import { CORRECT_CATEGORY } from "../formats/sorted.ts";
import type { OpenInput } from "./input.ts";
import { type Placed, placed } from "./placed-item.ts";

const ROUNDED_FROM = 1e11;

/** What people wrote in filled-in sheets, matched to the items of the catalogue that they were asked about. */
export class SheetAnswers {
  readonly #answers = new Map<string, Placed>();
  readonly #claimed = new Set<Placed>();
  readonly #isSheet = new Map<OpenInput, boolean>();

  /** Takes a labelled item if its file is a sheet. */
  offer(item: CatalogueItem, from: OpenInput): boolean {
    const isSheet = this.#isSheet.get(from) ?? columnKey(from.columns.category ?? "") === columnKey(CORRECT_CATEGORY);
    this.#isSheet.set(from, isSheet);
    if (isSheet) this.#answers.set(identity(item, from), placed(item, from.name));
    return isSheet;
  }

  claim(item: CatalogueItem, from: OpenInput): Placed | undefined {
    const answer = this.#answers.size > 0 ? this.#answers.get(identity(item, from)) : undefined;
    if (answer) this.#claimed.add(answer);
    return answer;
  }

  answered(item: CatalogueItem, from: OpenInput): CatalogueItem {
    const answer = this.claim(item, from);
    return answer ? { ...item, labels: answer.labels } : item;
  }

  /** The answers about items that the catalogue lacks. */
  unclaimed(): Placed[] {
    return [...this.#answers.values()].filter((answer) => !this.#claimed.has(answer));
  }
}

/**
 * Equal for an item and its row in a sheet. Without an id, only the brand or the picture may tell two items apart.
 * The picture counts as written, because the sheet may lie in another folder.
 */
function identity(item: CatalogueItem, { header, columns }: OpenInput): string {
  const { id, title, description } = item;
  // A spreadsheet drops a number's leading zeros, and saves a long one with only its first digits.
  const numeric = /^\d+([.,]\d+)?(e[+-]?\d+)?$/i.test(id) ? Number(id.replace(",", ".")) : undefined;
  if (hasOwnId(item) && (numeric ?? 0) < ROUNDED_FROM) return [numeric ?? id, title, description].join("\0");
  const picture = item.rows[0][header.indexOf(columns.image ?? "")];
  return ["", title, description, item.facts?.brand, picture].join("\0");
}
