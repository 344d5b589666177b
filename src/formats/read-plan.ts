import { InputError } from "../catalog/errors.ts";
import type { Standard } from "../catalog/taxonomy.ts";
import type { ColumnRole, ReadOptions } from "./catalogue.ts";
import { findColumn } from "./column-names.ts";
import { type CategoryColumns, sortCategoryColumns } from "./label-column.ts";
import type { CategoryField, Layout } from "./layouts/layout.ts";
import { columnsOf, unrelatedFields } from "./layouts/levels.ts";
import { splitPaths } from "./layouts/paths.ts";
import { CORRECT_CATEGORY } from "./result-columns.ts";
import { answerReader, type LabelReader, labelReader, withKeptAnswers } from "./row-labels.ts";
import type { Table } from "./tables/table.ts";
import { withAllBranches } from "./taxonomy/part.ts";

/** A layout with the user's options applied and its category columns told apart. */
export interface ReadPlan extends Pick<CategoryColumns, "text">, Omit<Layout, "categories"> {
  readonly readLabels?: LabelReader;
  readonly columns: Readonly<Partial<Record<ColumnRole, string>>>;
  readonly labelColumn?: string;
  readonly labelStandard?: Standard;
  readonly notes: readonly string[];
}

export async function planReading(table: Table, layout: Layout, options: ReadOptions): Promise<ReadPlan> {
  const { header } = table;
  const taxonomy = options.taxonomy && withAllBranches(options.taxonomy);
  const chosen = Object.entries(options.columns ?? {}).flatMap(([role, name]) =>
    !name || (options.sharedColumns && findColumn(header, name) < 0)
      ? []
      : [[role, requireColumn(table, role, name)] as const],
  );
  const { category: named, ...overrides } = Object.fromEntries(chosen.map(([role, index]) => [role, [index]]));
  const field = (index: number): CategoryField =>
    layout.categories.find((known) => known.index === index && !known.levels) ?? { index, split: splitPaths };
  const free = unrelatedFields(
    layout.categories,
    chosen.map(([, index]) => index),
  );
  const found = await sortCategoryColumns(table, free, taxonomy);
  const corrected = findColumn(header, CORRECT_CATEGORY);
  const recognised = corrected >= 0 ? field(corrected) : found.labels;
  const labels = named ? field(named[0]) : options.columns?.category === "" ? undefined : recognised;
  const text = options.columns?.merchantCategory === "" || overrides.merchantCategory ? undefined : found.text;

  const roles: Record<string, readonly number[]> = {};
  for (const [role, indexes] of Object.entries({ ...layout.roles, ...overrides })) {
    const kept = indexes.filter((index) => role === "id" || index !== labels?.index);
    if (kept.length > 0 && options.columns?.[role as ColumnRole] !== "") roles[role] = kept;
  }
  if (!roles.title && !roles.description && !roles.image) {
    throw new InputError(`no column is named like a title. ${listColumns(header)} Choose one with --title-column.`, {
      file: table.name,
    });
  }

  const columns = Object.fromEntries(Object.entries(roles).map(([role, [index]]) => [role, header[index]]));
  const notes = [];
  const shown = (field: CategoryField): string =>
    columnsOf(field)
      .map((index) => `"${header[index]}"`)
      .join(" > ");
  if (labels && options.ignoreLabels) notes.push(`The labels in ${shown(labels)} were ignored.`);
  else if (labels) {
    columns.category = header[labels.index];
    notes.push(`${shown(labels)} was read as labels.`);
  }
  if (text) {
    const name = header[text.index];
    columns.merchantCategory = name;
    notes.push(
      labels
        ? `${shown(text)} was read as text.`
        : `${shown(text)} was read as text, not as labels: it does not hold the taxonomy's ids or full paths. ` +
            `If it holds labels, pass --category-column "${name}".`,
    );
  }
  const inColumn =
    !labels || options.ignoreLabels
      ? undefined
      : labels.index === corrected
        ? answerReader(table, corrected, taxonomy)
        : labelReader(labels, taxonomy);
  const asChosen = options.ignoreLabels || options.columns?.category !== undefined;
  const readLabels = asChosen ? inColumn : withKeptAnswers(inColumn, header, taxonomy);
  return {
    ...layout,
    roles,
    readLabels,
    labelColumn: labels && header[labels.index],
    labelStandard: labels?.standard,
    text,
    columns,
    notes,
  };
}

function requireColumn({ name: file, header }: Table, role: string, name: string): number {
  const index = findColumn(header, name);
  if (index >= 0) return index;
  const option = `--${role.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}-column`;
  throw new InputError(`there is no column "${name}", which ${option} names. ${listColumns(header)}`, { file });
}

function listColumns(header: readonly string[]): string {
  const names = header.slice(0, 60).map((name) => JSON.stringify(name.slice(0, 60)));
  return `The columns are ${names.join(", ")}${header.length > names.length ? " and more" : ""}.`;
}
