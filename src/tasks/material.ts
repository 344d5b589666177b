import { InputError, type Place } from "../catalog/errors.ts";
import { number } from "../catalog/figures.ts";
import { type Item, itemText } from "../catalog/item.ts";
import { type Standard, Taxonomy } from "../catalog/taxonomy.ts";
import type { CatalogueItem, ReadOptions } from "../formats/catalogue.ts";
import { columnKey } from "../formats/column-names.ts";
import type { Previous } from "../formats/previous.ts";
import { hasOwnId } from "../formats/row-item.ts";
import { CORRECT_CATEGORY } from "../formats/sorted.ts";
import type { Source } from "../formats/source.ts";
import type { Runtime } from "../io/runtime.ts";
import { Sample } from "../learn/sample.ts";
import type { TrainingSet } from "../methods/method.ts";
import { type Input, listInputs, type OpenInput, openInput } from "./input.ts";
import { StrayLabels } from "./stray-labels.ts";
import { buildTrainingSet, inferTaxonomy } from "./training-set.ts";

/** What there is to learn from, besides the examples. */
export interface MaterialOptions extends Omit<ReadOptions, "taxonomy"> {
  /** The categories. Without it, they are those that the examples name. */
  readonly taxonomy?: Source | Taxonomy;
  readonly depth?: number;
  readonly branch?: readonly string[];
  /** The language of the taxonomy's names. Defaults to the items'. */
  readonly language?: string;
  /** Text about each category, such as the output of `mine`. */
  readonly pages?: Input;
}

export interface Inputs {
  readonly examples: readonly Input[];
  /** Its labels are ignored. */
  readonly unlabelled?: Input | readonly Input[];
  /** The catalogue to sort: its labelled rows are examples, and the others unlabelled. */
  readonly items?: Input;
  readonly previous?: (taxonomy: Taxonomy | undefined) => Promise<Previous | undefined>;
}

export interface Material {
  readonly set: TrainingSet;
  readonly opened: readonly OpenInput[];
  readonly notes: readonly string[];
  /** How the catalogue to sort was read, beyond the user's options. */
  readonly itemOptions: ReadOptions;
  /** Gives an item of the catalogue the label that a person wrote for it in a sheet. */
  readonly answered: (item: CatalogueItem, from: OpenInput) => CatalogueItem;
}

/** More unlabelled items than this are sampled. */
const MAX_UNLABELLED = 50_000;

const ROUNDED_FROM = 1e11;

type Placed = Item & Place;

/**
 * Equal for an item and its row in a sheet. Without an id, only the brand or the picture may tell two items apart.
 * The picture counts as written, because the sheet may lie in another folder.
 */
function identity(item: CatalogueItem, { header, columns }: OpenInput): string {
  // A spreadsheet drops a number's leading zeros, and saves a long one with only its first digits.
  const numeric = /^\d+([.,]\d+)?(e[+-]?\d+)?$/i.test(item.id) ? Number(item.id.replace(",", ".")) : undefined;
  if (hasOwnId(item) && (numeric ?? 0) < ROUNDED_FROM)
    return [numeric ?? item.id, item.title, item.description].join("\0");
  return ["", item.title, item.description, item.facts?.brand, item.rows[0][header.indexOf(columns.image ?? "")]].join(
    "\0",
  );
}

/** Drops the cells, which are most of an item's memory. */
function placed({ id, title, description, facts, picture, labels, row }: CatalogueItem, file: string): Placed {
  return { id, title, description, facts, picture, labels, row, file };
}

/** Reads all that training needs. The inputs must be `rereadable`. */
export async function readMaterial(inputs: Inputs, options: MaterialOptions, runtime: Runtime): Promise<Material> {
  const taxonomy = await chosenTaxonomy(inputs, options);
  const previous = await inputs.previous?.(taxonomy);
  const sharedColumns = [...inputs.examples, ...listInputs(inputs.unlabelled), ...listInputs(inputs.items)].length > 1;
  const opened: OpenInput[] = [];
  const notes: string[] = [];
  const labelled: Placed[] = [];
  const unlabelled = new Sample<Item>(MAX_UNLABELLED);
  const answers = new Map<string, Placed>();
  const asked = new Set<Placed>();
  const answered: Material["answered"] = (item, from) => {
    const answer = answers.size > 0 ? answers.get(identity(item, from)) : undefined;
    if (answer) asked.add(answer);
    return answer ? { ...item, labels: answer.labels } : item;
  };

  const strays = new StrayLabels(taxonomy, options.branch);
  let standard: Standard | undefined;
  function learn(item: CatalogueItem, from: OpenInput): void {
    const learnable = strays.learnable(item, from);
    if (labelled.length === 0) standard = from.labelStandard;
    if (learnable) labelled.push(placed(learnable, from.name));
  }

  async function read(
    input: Input,
    own: ReadOptions,
    take: (item: CatalogueItem, from: OpenInput) => void,
  ): Promise<OpenInput> {
    const catalogue = await openInput(input, { ...options, taxonomy, sharedColumns, ...own });
    opened.push(catalogue);
    let rows = 0;
    for await (const batch of catalogue.batches()) {
      for (const item of previous?.apply(batch).items ?? batch) take(item, catalogue);
      rows += batch.length;
      runtime.signal?.throwIfAborted();
      runtime.progress({ step: `Reading ${catalogue.name}`, done: rows });
    }
    if (rows === 0) throw new InputError("there is a header, but no rows.", { file: catalogue.name });
    return catalogue;
  }

  for (const input of inputs.examples) {
    const before = labelled.length;
    let answeredHere = 0;
    let isSheet: boolean | undefined;
    const catalogue = await read(input, { ignoreLabels: false }, (item, from) => {
      const { name, columns } = from;
      isSheet ??= columnKey(columns.category ?? "") === columnKey(CORRECT_CATEGORY);
      if (!item.labels?.length) return;
      if (isSheet) answeredHere++;
      if (isSheet) answers.set(identity(item, from), placed(item, name));
      else learn(item, from);
    });
    notes.push(...catalogue.notes);
    if (labelled.length === before && answeredHere === 0) {
      throw new InputError(["no row has a category to learn from.", ...catalogue.notes, ...strays.notes()].join(" "), {
        file: catalogue.name,
      });
    }
  }
  // The examples' categories tell a column of labels from a shop's own product types.
  const itemOptions = {
    sharedColumns,
    taxonomy: taxonomy ?? (labelled.length > 0 ? inferTaxonomy(labelled, standard) : undefined),
  };
  if (inputs.items !== undefined) {
    await read(inputs.items, itemOptions, (asWritten, from) => {
      const { name } = from;
      const item = answered(asWritten, from);
      const answer = item === asWritten ? undefined : answers.get(identity(item, from));
      if (!item.labels?.length) unlabelled.add(() => placed(item, name));
      else if (answer) labelled.push({ ...placed(item, name), file: answer.file, row: answer.row });
      else learn(item, from);
    });
  }
  for (const answer of answers.values()) if (!asked.has(answer)) labelled.push(answer);
  for (const input of listInputs(inputs.unlabelled)) {
    await read(input, { ignoreLabels: true }, (item, { name }) => unlabelled.add(() => placed(item, name)));
  }
  const pages: Item[] = [];
  if (options.pages !== undefined) {
    const own = { columns: undefined, taxonomy: undefined, ignoreLabels: false, sheet: undefined };
    await read(options.pages, own, (page) =>
      pages.push({ id: page.id, title: page.title, description: page.description, labels: page.labels }),
    );
  }

  const set = buildTrainingSet({
    labelled,
    unlabelled: unlabelled.values(),
    pages,
    taxonomy,
    standard,
    placeOf: (item) => item,
  });
  notes.push(...strays.notes());
  if (set.pages.length < pages.length) {
    const left = number(pages.length - set.pages.length);
    notes.push(`Pages left out because their category is not in the taxonomy: ${left}.`);
  }
  return { set, opened, notes, answered, itemOptions };
}

async function chosenTaxonomy(inputs: Inputs, options: MaterialOptions): Promise<Taxonomy | undefined> {
  const { taxonomy, depth, branch, encoding } = options;
  if (taxonomy === undefined || taxonomy instanceof Taxonomy) return taxonomy;
  const itemsLanguage = async (): Promise<string | undefined> => {
    const input = inputs.items ?? inputs.examples[0] ?? listInputs(inputs.unlabelled)[0];
    if (input === undefined) return undefined;
    const { detectLanguage } = await import("../signals/language.ts");
    const catalogue = await openInput(input, { ...options, taxonomy: undefined, ignoreLabels: true });
    for await (const batch of catalogue.batches()) return detectLanguage(batch.map(itemText));
    return undefined;
  };
  const { readTaxonomy } = await import("../formats/taxonomy/read.ts");
  return readTaxonomy(taxonomy, { depth, branch, encoding, language: options.language ?? itemsLanguage });
}
