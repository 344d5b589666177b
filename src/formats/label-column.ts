import type { Taxonomy } from "../catalog/taxonomy.ts";
import type { CategoryField } from "./layouts/layout.ts";
import { fieldCell, unrelatedFields } from "./layouts/levels.ts";
import { UNCATEGORISED } from "./missing.ts";
import type { Table } from "./tables/table.ts";

/** How many filled cells show what a column holds. */
const ENOUGH = 500;

export interface CategoryColumns {
  readonly labels?: CategoryField;
  /** The shop's own categories, which help the guess. */
  readonly text?: CategoryField;
}

/** Decides which of a table's category columns holds labels, and which is read as text. */
export async function sortCategoryColumns(
  table: Table,
  fields: readonly CategoryField[],
  taxonomy: Taxonomy | undefined,
): Promise<CategoryColumns> {
  const given = taxonomy !== undefined && !taxonomy.data.inferred;
  // A model of the shop's own categories must not take Google's for labels, nor write its guesses in their place.
  const fallback = fields.find(
    ({ freeText, standard }) => !taxonomy || (standard === taxonomy.data.standard && !freeText),
  );
  if (fields.length === 0 || (fields.length === 1 && fallback && !given)) return { labels: fallback };
  const samples = await sampleCells(table, fields);
  const filled = fields.filter((_, i) => samples[i].length > 0);
  const own = fields.filter(({ standard }) => standard && standard === taxonomy?.data.standard);
  const matching = fields.filter((field, i) => taxonomy && namesCategories(samples[i], field, taxonomy));
  const labels = given
    ? (own.find((field) => filled.includes(field)) ?? matching[0] ?? own[0])
    : (matching[0] ?? (taxonomy ? undefined : filled[0]) ?? fallback);
  const revealing = [...(labels ? [labels] : []), ...matching, ...own].map(({ index }) => index);
  const others = unrelatedFields(filled, revealing);
  // Ids say nothing as text, and beside a column of labels they would give those away.
  const worded = others.filter((field) => samples[fields.indexOf(field)].some((cell) => /\p{L}{2}/u.test(cell)));
  return { labels, text: worded.find(({ standard }) => !standard) ?? (given ? worded[0] : undefined) };
}

async function sampleCells(table: Table, fields: readonly CategoryField[]): Promise<string[][]> {
  const samples = fields.map((): string[] => []);
  for await (const { rows } of table.batches(true)) {
    for (const [i, field] of fields.entries()) {
      for (const cells of rows) {
        const cell = samples[i].length < ENOUGH && fieldCell(field, cells).trim();
        if (cell && !UNCATEGORISED.test(cell)) samples[i].push(cell);
      }
    }
    if (samples.some((sample) => sample.length === ENOUGH)) break;
  }
  return samples;
}

/** Whether cells hold a taxonomy's ids or full paths. A few typos or leaf names among them do not change that. */
function namesCategories(cells: readonly string[], { split }: CategoryField, taxonomy: Taxonomy): boolean {
  const flat = taxonomy.categories.every(({ names }) => names.length === 1);
  let exact = 0;
  let leaves = 0;
  let telling = flat || taxonomy.data.inferred === true;
  for (const cell of cells) {
    const labels = split(cell, taxonomy);
    const found = labels.filter((label) => taxonomy.exactMatches(label).length > 0);
    if (found.length > 0) exact++;
    else if (labels.some((label) => taxonomy.matches(label).length > 0)) leaves++;
    // A shop's own "Furniture" is also a full path in many taxonomies, so a top-level name proves little.
    telling ||= found.some((label) => label.includes(">") || taxonomy.exactMatches(label)[0].id === label);
  }
  if (exact === 0) return false;
  return exact === cells.length || (telling && (exact >= cells.length / 2 || exact + leaves >= 0.8 * cells.length));
}
