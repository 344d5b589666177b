import { InputError } from "../catalog/errors.ts";
import { type Category, pathKey, type Taxonomy } from "../catalog/taxonomy.ts";
import { isStandardOutput } from "../io/atomic-file.ts";
import { columnKey, findColumn } from "./column-names.ts";
import { IMPORT_TARGETS, type ImportTarget } from "./import-targets.ts";
import type { Cells } from "./layouts/layout.ts";
import { splitPaths } from "./layouts/paths.ts";
import { systemLayout } from "./layouts/recognise.ts";
import { isInEnglish, shortId } from "./layouts/shopify.ts";
import { Publishing } from "./publishing.ts";
import type { SortedOptions, SortedOutput, SortedSource } from "./sorted.ts";
import { openTableWriter, outputFormat } from "./tables/table-writer.ts";

/** Writes the file that a shop system imports to set its products' categories. */
export async function openImportFile(
  source: SortedSource,
  system: keyof typeof IMPORT_TARGETS,
  options: SortedOptions,
): Promise<SortedOutput> {
  const { output, taxonomy } = options;
  const target = IMPORT_TARGETS[system](source.header, source.columns?.id, taxonomy);
  if (target.keys.length === 0) {
    throw new InputError(
      `${target.system} finds products by the column ${target.needs}, which this file lacks. Sort an export from ${target.system}.`,
      { file: source.name },
    );
  }
  const format = target.tabs && isStandardOutput(output) ? "tsv" : outputFormat(output);
  if (format !== "csv" && !(format === "tsv" && target.tabs)) {
    throw new InputError(`${target.system} imports ${target.tabs ? ".tsv" : ".csv"} files. Rename the output.`, {
      file: String(output),
    });
  }
  const field = chooseField(source, target, options);
  const cellsFor = cellWriter(source.header, target, field, taxonomy);
  const writer = await openTableWriter(output, [...target.keys.map(([name]) => name), field], {
    inputs: options.inputs,
    exact: true,
    format,
  });
  const publishing = new Publishing(options.include);
  let unnamed = 0;
  return {
    write(items, results) {
      const lines: string[][] = [];
      for (const [i, { rows }] of items.entries()) {
        const { category, otherCategories } = results[i];
        if (!publishing.admits(results[i]) || !category) continue;
        const cells = cellsFor(rows, [category, ...otherCategories]);
        const seen = new Set<string>();
        for (const [r, row] of (target.everyVariant ? rows : rows.slice(0, 1)).entries()) {
          const keys = target.keys.map(([, index]) => row[index]);
          // Without its key, a row would create a product and not update one.
          const named = keys.some((key, k) => key.trim() !== "" && target.keys[k][0] !== "Title");
          if (!named) unnamed++;
          else if (!seen.has(keys[0])) lines.push([...keys, cells[r]]);
          seen.add(keys[0]);
        }
      }
      return writer.write(lines);
    },
    async close() {
      await writer.close();
      return [
        ...publishing.notes(`The categories are in the column "${field}". ${target.howToImport}`),
        ...(unnamed > 0 ? [`Rows left out because they have no ${target.keys[0][0]}: ${unnamed}.`] : []),
      ];
    },
    abort: writer.abort,
  };
}

function chooseField(
  { name: file, columns, labelColumn = columns?.category }: SortedSource,
  target: ImportTarget,
  { toColumn, taxonomy }: SortedOptions,
): string {
  if (toColumn !== undefined) {
    if (
      toColumn.trim() !== "" &&
      findColumn(
        target.keys.map(([name]) => name),
        toColumn,
      ) < 0
    )
      return toColumn;
    throw new InputError(`--to-column cannot be "${toColumn}": name a column that does not identify the product.`);
  }
  const standard = taxonomy?.data.standard;
  if (!standard) {
    // Categories that were learnt from a standard field go back there.
    const learntFrom = taxonomy && !taxonomy.data.inferred ? "" : columnKey(labelColumn ?? "");
    return Object.values(target.standardFields).find((name) => columnKey(name) === learntFrom) ?? target.ownField;
  }
  const field = target.standardFields[standard];
  if (field) return field;
  throw new InputError(
    `${target.system} has no field for this standard taxonomy, and "${target.ownField}" is the shop's own navigation. Name a column with --to-column.`,
    { file },
  );
}

/** Gives the field's cell for each row of a product. Cells that hold its categories already stay as they are. */
function cellWriter(
  header: Cells,
  target: ImportTarget,
  field: string,
  taxonomy: Taxonomy | undefined,
): (rows: readonly Cells[], categories: readonly Category[]) => string[] {
  const index = findColumn(header, field);
  const split = systemLayout(header)?.categories.find((known) => known.index === index)?.split ?? splitPaths;
  const standardCell = standardCells(target, field, taxonomy);
  const own = columnKey(field) === columnKey(target.ownField);
  return (rows, categories) => {
    const before = rows.map((cells) => cells[index]?.trim() ?? "");
    const [primary] = categories;
    const cell = own ? target.ownCell(categories, before[0]) : standardCell(primary);
    const written = before.flatMap((text) => (text ? split(text, taxonomy) : []));
    // Under --depth, a person's deeper category counts as its ancestor, and must not be replaced by it.
    const meant = written.flatMap((label) => taxonomy?.matches(label).map(({ path }) => path) ?? []);
    const labels = new Set([...written, ...meant].map(pathKey));
    const unchanged = categories.every(({ id, path }) => labels.has(pathKey(path)) || labels.has(pathKey(id ?? "")));
    return rows.map((cells, r) => (unchanged && before[r] && !target.rewritesCells ? cells[index] : cell));
  };
}

/** Google's ids hold in every language. Shopify documents only its English paths and its short ids. */
function standardCells(
  target: ImportTarget,
  field: string,
  taxonomy: Taxonomy | undefined,
): (category: Category) => string {
  const standard = taxonomy?.data.standard;
  const isOwnField = standard !== undefined && columnKey(field) === columnKey(target.standardFields[standard] ?? "");
  if (isOwnField && standard === "google") return ({ id, path }) => id ?? path;
  if (isOwnField && taxonomy && !isInEnglish(taxonomy)) return ({ id, path }) => (id ? shortId(id) : path);
  return ({ path }) => path;
}
