import { describePlace } from "../catalog/errors.ts";
import { number } from "../catalog/figures.ts";
import type { Taxonomy } from "../catalog/taxonomy.ts";
import type { CatalogueItem } from "../formats/catalogue.ts";
import type { OpenInput } from "./input.ts";

/**
 * Sets aside labels that a taxonomy lacks through nobody's slip: those of another edition in a standard's own field,
 * and those outside the chosen branches. Any other unknown label is left for training to refuse.
 */
export class StrayLabels {
  readonly #taxonomy: Taxonomy | undefined;
  readonly #branched: boolean;
  #count = 0;
  #first = "";

  constructor(taxonomy: Taxonomy | undefined, branch: readonly string[] = []) {
    this.#taxonomy = taxonomy;
    this.#branched = branch.length > 0;
  }

  /** The item with the labels that can be learnt; nothing when it has none of them. */
  learnable(item: CatalogueItem, { name: file, labelStandard }: OpenInput): CatalogueItem | undefined {
    const taxonomy = this.#taxonomy;
    if (!taxonomy || !(this.#branched || (labelStandard && labelStandard === taxonomy.data.standard))) return item;
    const labels = item.labels?.filter((label) => taxonomy.matches(label).length > 0);
    if (labels?.length) return { ...item, labels };
    this.#count++;
    this.#first ||= `"${item.labels?.[0]}" (${describePlace({ file, row: item.row })})`;
    return undefined;
  }

  notes(): string[] {
    if (this.#count === 0) return [];
    const scope = this.#branched ? "the chosen branches" : "this edition of the taxonomy";
    return [
      `Items whose category is not in ${scope}: ${number(this.#count)}, such as ${this.#first}. ` +
        "They keep it, and are not learnt from.",
    ];
  }
}
