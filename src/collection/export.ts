import { mkdir } from "node:fs/promises";
import { InputError } from "../catalog/errors.ts";
import { counted, number } from "../catalog/figures.ts";
import { STATUSES, type Status } from "../catalog/result.ts";
import { type OutputOptions, openSortedOutput, ownColumns, type SortedSource } from "../formats/sorted.ts";
import type { Runtime } from "../io/runtime.ts";
import { readTree } from "./category-tree.ts";
import type { Collection } from "./collection.ts";
import { found } from "./errors.ts";
import { SOURCE_COLUMN } from "./import/import-job.ts";
import { pictureOf, readSources } from "./items.ts";
import type { JobKind } from "./jobs/job.ts";
import { resultReader } from "./sorting/results.ts";
import type { ItemRow, Row, StoredStatus } from "./store/tables.ts";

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
    const [key] = found(
      [...sources].find(([, { name }]) => name === options.source),
      `source as "${options.source}"`,
    );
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
  const mixed = new Set(imports.map(({ sourceKey }) => sourceKey)).size > 1;
  if (mixed && options.for)
    throw new InputError("The collection has several sources, whose ids may clash. Choose one with --source.");
  const { source, places } = commonLayout(imports, mixed);
  const output = await openSortedOutput(source, {
    ...options,
    taxonomy: tree.taxonomy,
    inputs: [collection.path("collection.sqlite"), ...imports.map(({ file }) => collection.path(file))],
    extraColumns: parts.some(({ several }) => several > 0) ? ["other_categories"] : [],
  });
  const toResult = resultReader(tree);
  const cellsOf = (row: ItemRow): string[][] =>
    (JSON.parse(row.rows) as string[][]).map((cells) => {
      const line = (places.get(row.importKey) ?? []).map((place) => cells[place] ?? "");
      return mixed ? [...line, sources.get(row.sourceKey)?.name ?? ""] : line;
    });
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
      if (page.some(({ importKey }) => !places.has(importKey)))
        throw new InputError("An import changed the items during the export. Export again.");
      const rows = page.filter(({ status }) => options.statuses?.includes(status) ?? true);
      // Recorded before they leave, so that no guess can come back unknown.
      const guesses = rows
        .filter(({ status, categoryKey }) => status !== "kept" && categoryKey)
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
    const listed = STATUSES.map((status) => `${number(statuses[status])} ${status}`).join(", ");
    return { items: count, statuses, summary: [`Exported ${counted(count, "item")}: ${listed}.`, ...notes] };
  } finally {
    await output.abort();
  }
}

/** All the columns of these imports, and for each import the place of each in its rows. */
function commonLayout(
  imports: readonly Row<"imports">[],
  mixed: boolean,
): { source: SortedSource; places: Map<number, number[]> } {
  const columns = new Map<string, string>();
  const own = imports.map(({ header: json }) => {
    const header: string[] = JSON.parse(json);
    const places = new Map<string, number>();
    for (const place of ownColumns(header)) {
      let slot = header[place];
      while (places.has(slot)) slot += "\t";
      places.set(slot, place);
      columns.set(slot, header[place]);
    }
    return places;
  });
  const newest = imports[imports.length - 1];
  const json = imports.map(({ jsonColumns }): string[] => JSON.parse(jsonColumns));
  return {
    source: {
      name: newest.file,
      header: [...columns.values(), ...(mixed ? [SOURCE_COLUMN] : [])],
      format: (imports.find(({ format }) => format !== "photos") ?? newest).format,
      columns: JSON.parse(newest.columns),
      jsonColumns: json
        .flat()
        .filter((name) => own.every((places, at) => !places.has(name) || json[at].includes(name))),
    },
    places: new Map(imports.map(({ key }, at) => [key, [...columns.keys()].map((slot) => own[at].get(slot) ?? -1)])),
  };
}

export const exportJob: JobKind<Omit<ExportOptions, "output"> & { readonly format?: string }> = {
  step: "Exporting",
  async finish({ collection, jobKey, input: { format, ...options }, runtime }) {
    const file = `exports/shelfmark-${jobKey}.${format ?? (options.for === "merchant" ? "tsv" : "csv")}`;
    await mkdir(collection.path("exports"), { recursive: true });
    return { ...(await exportItems(collection, { ...options, output: collection.path(file) }, runtime)), file };
  },
};
