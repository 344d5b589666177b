import { InputError } from "../catalog/errors.ts";
import { number } from "../catalog/figures.ts";
import type { Item } from "../catalog/item.ts";
import type { Standard, Taxonomy } from "../catalog/taxonomy.ts";
import type { CatalogueItem, ReadOptions } from "../formats/catalogue.ts";
import type { Previous } from "../formats/previous.ts";
import type { Runtime } from "../io/runtime.ts";
import { Sample } from "../learn/sample.ts";
import type { TrainingSet } from "../methods/method.ts";
import { chosenTaxonomy, type TaxonomyChoice } from "./chosen-taxonomy.ts";
import { type Input, listInputs, type OpenInput, openInput } from "./input.ts";
import { type Placed, placed } from "./placed-item.ts";
import { SheetAnswers } from "./sheet-answers.ts";
import { StrayLabels } from "./stray-labels.ts";
import { buildTrainingSet, inferTaxonomy } from "./training-set.ts";

/** What there is to learn from, besides the examples. */
export interface MaterialOptions extends TaxonomyChoice {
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

/** Reads all that training needs. The inputs must be `rereadable`. */
export async function readMaterial(inputs: Inputs, options: MaterialOptions, runtime: Runtime): Promise<Material> {
  const taxonomy = await chosenTaxonomy(
    options,
    inputs.items ?? inputs.examples[0] ?? listInputs(inputs.unlabelled)[0],
  );
  const previous = await inputs.previous?.(taxonomy);
  const sharedColumns = [...inputs.examples, ...listInputs(inputs.unlabelled), ...listInputs(inputs.items)].length > 1;
  const opened: OpenInput[] = [];
  const notes: string[] = [];
  const labelled: Placed[] = [];
  const unlabelled = new Sample<Item>(MAX_UNLABELLED);
  const answers = new SheetAnswers();
  const strays = new StrayLabels(taxonomy, options.branch);
  let standard: Standard | undefined;
  function learn(item: CatalogueItem, from: OpenInput): boolean {
    const learnable = strays.learnable(item, from);
    if (labelled.length === 0) standard = from.labelStandard;
    if (learnable) labelled.push(placed(learnable, from.name));
    return learnable !== undefined;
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
    let found = false;
    const catalogue = await read(input, { ignoreLabels: false }, (item, from) => {
      if (!item.labels?.length) return;
      const taken = answers.offer(item, from) || learn(item, from);
      found ||= taken;
    });
    notes.push(...catalogue.notes);
    if (!found) {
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
    await read(inputs.items, itemOptions, (item, from) => {
      const answer = answers.claim(item, from);
      if (answer) labelled.push({ ...placed(item, answer.file), labels: answer.labels, row: answer.row });
      else if (item.labels?.length) learn(item, from);
      else unlabelled.add(() => placed(item, from.name));
    });
  }
  for (const answer of answers.unclaimed()) labelled.push(answer);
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
  return { set, opened, notes, answered: (item, from) => answers.answered(item, from), itemOptions };
}
