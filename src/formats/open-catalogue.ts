import { stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import type { Catalogue, CatalogueItem, ReadOptions } from "./catalogue.ts";
import { columnKey, isKnownColumn } from "./column-names.ts";
import { formatName, recogniseLayout } from "./layouts/recognise.ts";
import { planReading } from "./read-plan.ts";
import { type ItemMaker, itemMaker } from "./row-item.ts";
import type { Source } from "./source.ts";
import { openTable } from "./tables/open-table.ts";
import type { Table } from "./tables/table.ts";
import { foldVariants } from "./variants.ts";

/** Opens a folder of photos, or a catalogue in any format, recognised from its content. */
export async function openCatalogue(source: Source, options: ReadOptions = {}): Promise<Catalogue> {
  if (await isFolder(source)) return (await import("./photos/folder.ts")).openPhotoFolder(source as string, options);
  const named = Object.values(options.columns ?? {}).map((name) => name && columnKey(name));
  const isColumn = (name: string): boolean => isKnownColumn(name) || named.includes(columnKey(name));
  const table = await openTable(source, { isColumn, encoding: options.encoding, sheet: options.sheet });
  const plan = await planReading(table, recogniseLayout(table, options), options);
  const pictureFolder = resolve(options.images ?? (typeof source === "string" ? dirname(source) : "."));
  const makeItem = itemMaker(plan, pictureFolder);
  return {
    name: table.name,
    format: formatName(table, plan),
    sheet: table.sheet,
    jsonColumns: table.jsonColumns,
    header: table.header,
    columns: plan.columns,
    labelColumn: plan.labelColumn,
    labelStandard: plan.labelStandard,
    pictureFolder,
    notes: [...table.notes, ...plan.notes],
    batches: () => (plan.variants ? foldVariants(table, plan.variants, makeItem) : itemPerRow(table, makeItem)),
    shareRead: table.shareRead,
  };
}

/** All the items of a catalogue, in memory. */
export async function readItems(catalogue: Catalogue): Promise<CatalogueItem[]> {
  const items: CatalogueItem[] = [];
  for await (const batch of catalogue.batches()) for (const item of batch) items.push(item);
  return items;
}

export async function isFolder(source: Source): Promise<boolean> {
  return typeof source === "string" && (await stat(source).catch(() => undefined))?.isDirectory() === true;
}

async function* itemPerRow(table: Table, makeItem: ItemMaker): AsyncIterable<CatalogueItem[]> {
  for await (const { rows, numbers } of table.batches()) yield rows.map((cells, i) => makeItem([cells], numbers[i]));
}
