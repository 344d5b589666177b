import { createHash } from "node:crypto";
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { crc32 } from "node:zlib";
import { InputError } from "../catalog/errors.ts";
import type { Category, Taxonomy } from "../catalog/taxonomy.ts";
import type { Catalogue, CatalogueItem, ReadOptions } from "../formats/catalogue.ts";
import { openCatalogue } from "../formats/open-catalogue.ts";
import { resultParser, type SortedResult } from "../formats/sorted.ts";
import type { RuntimeOptions } from "../io/runtime.ts";
import type { AuditDesign } from "../trust/audit-design.ts";
import { drawAudit } from "../trust/audit-draw.ts";
import type { Check } from "../trust/audit-judge.ts";
import { isAuditable, type Prospect, planAudit } from "../trust/audit-plan.ts";
import { keyOf } from "../trust/outcome.ts";
import { safeAncestor } from "../trust/safe-ancestor.ts";
import type { AuditKey } from "./audit-ticket.ts";

export type SortedFileOptions = Omit<ReadOptions, "ignoreLabels" | "taxonomy"> &
  Pick<RuntimeOptions, "onProgress" | "onNotice" | "signal">;

export interface FileProspect extends Prospect {
  /** Among the file's items. */
  readonly position: number;
  readonly category: Category;
  /** How many of the category's names its safe ancestor has; 0 when there is none. */
  readonly safeDepth: number;
  /** Equal for duplicates that have the same guess. */
  readonly content: number;
  readonly identity: number;
}

export interface AuditedFile {
  readonly key: AuditKey;
  readonly design: AuditDesign;
  /** By rank. */
  readonly members: readonly FileProspect[];
  /** Every category that the file names. */
  readonly categories: readonly Category[];
  draw(count: number): number[];
}

export interface SortedFile {
  readonly catalogue: Catalogue;
  batches(step: string): AsyncIterable<{ items: readonly CatalogueItem[]; results: SortedResult[]; start: number }>;
}

export async function openSortedFile(
  file: string,
  options: SortedFileOptions,
  taxonomy?: Taxonomy,
): Promise<SortedFile> {
  if (file === "-" || (await stat(file).catch(() => undefined))?.isFIFO()) {
    throw new InputError(
      "An audit reads the sorted file more than once, so it cannot come from a pipe. Save it first.",
    );
  }
  // A sorted file is UTF-8, whatever a spreadsheet has made of the sample.
  const { columns, images, sheet } = options;
  const catalogue = await openCatalogue(file, {
    columns,
    images,
    sheet,
    encoding: "utf-8",
    taxonomy,
    ignoreLabels: true,
  });
  const parse = resultParser(catalogue);
  return {
    catalogue,
    async *batches(step) {
      let start = 0;
      for await (const items of catalogue.batches()) {
        options.signal?.throwIfAborted();
        options.onProgress?.({ step, done: start });
        yield { items, results: items.map(({ rows, row }) => parse(rows[0], row)), start };
        start += items.length;
      }
    },
  };
}

/** Plans the audit of a sorted file. Neither the plan nor the fingerprint depends on the order of its rows. */
export async function planFileAudit(
  file: string,
  { seed, precision, aim }: Pick<AuditKey, "seed" | "precision"> & { readonly aim?: number },
  options: SortedFileOptions,
): Promise<AuditedFile> {
  const { catalogue, batches } = await openSortedFile(file, options);
  const prospects: FileProspect[] = [];
  const categories = new Set<Category>();
  for await (const { items, results, start } of batches("Reading the guesses")) {
    results.forEach((result, at) => {
      const { category, confidence, status } = result;
      for (const other of result.alternatives) categories.add(other.category);
      if (category) categories.add(category);
      if (!category || !isAuditable(result)) return;
      const { id, title, description = "", picture = "" } = items[at];
      const content = crc32(
        `${title}\0${description}\0${basename(picture)}\0${keyOf(category)}\0${Math.round(confidence * 1e6)}`,
      );
      const ancestor = safeAncestor(result, precision);
      const safeDepth = ancestor?.names.length ?? 0;
      const identity = crc32(`${catalogue.columns.id ? id : ""}\0${status}${safeDepth}`, content);
      const suggested = status === "suggested";
      const ancestorConfidence = ancestor?.confidence;
      prospects.push({
        confidence,
        suggested,
        ancestorConfidence,
        position: start + at,
        category,
        safeDepth,
        content,
        identity,
      });
    });
  }
  prospects.sort((a, b) => b.confidence - a.confidence || a.identity - b.identity);
  const identities = Uint32Array.from(prospects, ({ identity }) => identity);
  const fingerprint = createHash("sha256").update(identities).digest("hex").slice(0, 12);
  const { design, members } = planAudit(prospects, { precision, aim });
  return {
    key: { fingerprint, seed, precision, aim: design.aim },
    design,
    members: members.map((index) => prospects[index]),
    // An alternative is written without its id, and is the same category as a guess of that path that has one.
    categories: withoutIdlessCopies([...categories]),
    draw: (count) => drawAudit(design, `${fingerprint}:${seed}`, count),
  };
}

/** The guarantee would allow it, but nobody wants to publish the duplicate of a guess that a person has just corrected. */
export function refutedCopies(members: readonly FileProspect[], checks: readonly Check[]): number[] {
  const refuted = new Set<number>();
  for (const { rank, verdict } of checks) if (verdict && verdict !== "right") refuted.add(members[rank].content);
  for (const { rank, verdict } of checks) if (verdict === "right") refuted.delete(members[rank].content);
  return [...members.keys()].filter((rank) => refuted.has(members[rank].content));
}

function withoutIdlessCopies(categories: readonly Category[]): Category[] {
  const identified = new Set(categories.filter(({ id }) => id).map(({ path }) => path));
  return categories.filter(({ id, path }) => id || !identified.has(path));
}
