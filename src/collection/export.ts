import { mkdir } from "node:fs/promises";
import { InputError } from "../catalog/errors.ts";
import { counted, listed, number } from "../catalog/figures.ts";
import { STATUSES, type Status } from "../catalog/result.ts";
import { type OutputOptions, openSortedOutput } from "../formats/sorted.ts";
import type { Runtime } from "../io/runtime.ts";
import { type CategoryTree, readTree } from "./category-tree.ts";
import type { Collection } from "./collection.ts";
import { exportLayout } from "./export-layout.ts";
import { pictureOf, readSources, type Sources } from "./items.ts";
import type { JobKind } from "./jobs/job.ts";
import { followed } from "./review/standing.ts";
import { resultReader } from "./sorting/results.ts";
import type { ItemRow, StoredStatus } from "./store/tables.ts";

export interface ExportOptions extends OutputOptions {
  readonly source?: string;
  readonly statuses?: readonly StoredStatus[];
}

export interface ExportResult {
  readonly items: number;
  readonly statuses: Record<Status, number>;
  readonly summary: string[];
}

const PAGE = 1000;

/** Writes the items that are not withdrawn, in order of arrival, with the cells that they came with. */
export async function exportItems(
  collection: Collection,
  options: ExportOptions,
  runtime: Pick<Runtime, "progress" | "signal">,
): Promise<ExportResult> {
  const { db, dialect } = collection;
  const [tree, sources] = await Promise.all([readTree(collection), readSources(collection)]);
  let items = db.selectFrom("items").where("withdrawnAt", "is", null);
  if (options.source !== undefined) {
    const [key] = [...sources].find(([, { name }]) => name === options.source) ?? [];
    if (!key) throw new InputError(`There is no source "${options.source}". ${choices([...sources.keys()], sources)}`);
    items = items.where("sourceKey", "=", key);
  }
  const parts = await items
    .select(({ fn }) => [
      "importKey",
      fn.countAll<number>().as("count"),
      fn.max("key").as("last"),
      fn.count<number>("otherCategories").as("several"),
    ])
    .groupBy("importKey")
    .execute();
  if (parts.length === 0) throw new InputError("There are no items to export. Import some first.");
  const imports = await db
    .selectFrom("imports")
    .selectAll()
    .where(
      "key",
      "in",
      parts.map(({ importKey }) => importKey),
    )
    .orderBy("key")
    .execute();
  const sourceKeys = [...new Set(imports.map(({ sourceKey }) => sourceKey))];
  // Sidecars go by the photos' paths, which cannot clash.
  if (
    sourceKeys.length > 1 &&
    options.for &&
    !(options.for === "xmp" && imports.every(({ format }) => format === "photos"))
  )
    throw new InputError(`The ids of several sources may clash. ${choices(sourceKeys, sources)}`);
  const { source, lines } = exportLayout(imports, sources);
  const output = await openSortedOutput(source, {
    ...options,
    taxonomy: tree.taxonomy,
    inputs: [collection.path("collection.sqlite"), ...imports.map(({ file }) => collection.path(file))],
    extraColumns: parts.some(({ several }) => several > 0) ? ["other_categories"] : [],
  });
  const toResult = resultReader(tree);
  const holds = labelCheck(tree);
  // A shop's import file keeps the rest of a category cell, so it needs to see that cell.
  const cellsOf = (row: ItemRow): string[][] =>
    lines.get(row.importKey)?.(JSON.parse(row.rows), !options.for && !holds(row)) ?? [];
  const leaves = ({ status }: ItemRow): boolean => status !== "review" || !options.for || options.include === "review";
  const statuses = Object.fromEntries(STATUSES.map((status) => [status, 0])) as ExportResult["statuses"];
  const total = parts.reduce((sum, { count }) => sum + count, 0);
  const last = Math.max(...parts.map((part) => part.last));
  try {
    for (let after = 0, done = 0; after < last; after += PAGE) {
      runtime.signal?.throwIfAborted();
      const page = await items
        .selectAll()
        .where("key", ">", after)
        .where("key", "<=", Math.min(last, after + PAGE))
        .orderBy("key")
        .execute();
      if (page.some(({ importKey }) => !lines.has(importKey)))
        throw new InputError("An import changed the items during the export. Export again.");
      const rows = page
        .map((row) => followed(row, tree))
        .filter(({ status }) => options.statuses?.includes(status) ?? true);
      // Recorded before they leave, so that no guess can come back unknown.
      const guesses = rows
        .filter((row) => row.status !== "kept" && row.categoryKey && leaves(row))
        .map(({ key, categoryKey }) => ({ itemKey: key, categoryKey }));
      if (guesses.length > 0)
        await collection.write(({ tx }) => dialect.insertRows(tx, "exportedGuesses", guesses, { skipExisting: true }));
      const results = rows.map(toResult);
      for (const { status } of results) statuses[status]++;
      await output.write(
        rows.map((row) => ({ rows: cellsOf(row), picture: pictureOf(row, sources) })),
        results,
      );
      done += page.length;
      runtime.progress({ step: "Exporting", done, total });
    }
    const notes = await output.close();
    const count = Object.values(statuses).reduce((sum, part) => sum + part);
    const counts = STATUSES.map((status) => `${number(statuses[status])} ${status}`).join(", ");
    return { items: count, statuses, summary: [`Exported ${counted(count, "item")}: ${counts}.`, ...notes] };
  } finally {
    await output.abort();
  }
}

/**
 * Makes a test of whether an item's label in its file still holds. The next reader would take a guess that came back, or
 * a label that a person overruled, for that person's word.
 */
function labelCheck({ taxonomy, assignable }: CategoryTree): (row: ItemRow) => boolean {
  const meant = new Map<string, number[]>();
  return ({ labels, status, categoryKey }) => {
    if (labels === null) return true;
    const keys = meant.get(labels) ?? taxonomy.matches(JSON.parse(labels)[0]).map(({ index }) => assignable[index].key);
    meant.set(labels, keys);
    return status === "kept" && keys.includes(categoryKey ?? 0);
  };
}

function choices(keys: readonly number[], sources: Sources): string {
  return `Choose one with --source: the collection has ${listed(keys.map((key) => `"${sources.get(key)?.name}"`)) || "none"}.`;
}

export const exportJob: JobKind<Omit<ExportOptions, "output"> & { readonly format?: string }> = {
  step: "Exporting",
  async finish({ collection, jobKey, input: { format, ...options }, runtime }) {
    const file = `exports/shelfmark-${jobKey}.${format ?? (options.for === "merchant" ? "tsv" : "csv")}`;
    await mkdir(collection.path("exports"), { recursive: true });
    return { ...(await exportItems(collection, { ...options, output: collection.path(file) }, runtime)), file };
  },
};
