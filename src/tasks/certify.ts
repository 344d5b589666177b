import { basename, format, parse, resolve } from "node:path";
import { InputError } from "../catalog/errors.ts";
import type { Signal } from "../catalog/item.ts";
import type { Status } from "../catalog/result.ts";
import { joinPath, looseCategory, type Taxonomy } from "../catalog/taxonomy.ts";
import {
  findResultColumns,
  type OutputOptions,
  openSortedOutput,
  type SortedOptions,
  type SortedResult,
} from "../formats/sorted.ts";
import { readTaxonomy, type TaxonomyOptions } from "../formats/taxonomy/read.ts";
import { checkOutput } from "../io/atomic-file.ts";
import { judgeAudit } from "../trust/audit-judge.ts";
import { checkAuditOptions } from "./audit.ts";
import type { Ruling } from "./audit-answers.ts";
import { readSample, ruleOnSample } from "./audit-sample.ts";
import { openSortedFile, planFileAudit, refutedCopies, type SortedFileOptions } from "./audited-file.ts";
import { type FileCertificate, saveCertificate } from "./certificate-file.ts";
import { sortedTaxonomy } from "./sorted-taxonomy.ts";

export interface CertifyOptions extends SortedFileOptions, OutputOptions, TaxonomyOptions {
  /** The filled-in sample, or its parts. */
  readonly audit: string | readonly string[];
  /** Defaults to the audit's. */
  readonly precision?: number;
  /** With it, an answer that is not one of its categories is an error. */
  readonly taxonomy?: Taxonomy | string;
  /** Where the certificate goes. Defaults to the output's name with the ending `.certificate.json`. */
  readonly certificate?: string;
}

export interface CertifySummary {
  readonly items: number;
  readonly statuses: Readonly<Record<Status, number>>;
  /** All 0: certifying reads no signal. */
  readonly signals: Readonly<Record<Signal, number>>;
  readonly certificate: FileCertificate;
  readonly certificateFile?: string;
  /** How many rows have been drawn so far. */
  readonly drawn: number;
  readonly notes: readonly string[];
}

type Change = (result: SortedResult) => SortedResult;

const accept: Change = (result) => ({ ...result, status: "accepted", reviewReason: undefined });
const doubt: Change = (result) => ({ ...result, status: "review", reviewReason: "unsure" });

/** Reads an audit back, and writes the sorted file with the answers `kept` and all that they certify `accepted`. */
export async function certify(sorted: string, options: CertifyOptions): Promise<CertifySummary> {
  checkAuditOptions({ precision: options.precision });
  const samples = [options.audit].flat();
  const inputs = [sorted, ...samples, options.taxonomy];
  const certificateFile = options.certificate ?? besideOutput(options.output);
  for (const output of [options.output, certificateFile]) await checkOutput(output, inputs);
  if (certificateFile && options.output && resolve(certificateFile) === resolve(options.output)) {
    throw new InputError("--certificate and --output name the same file. Give each a name of its own.");
  }

  const taxonomy =
    typeof options.taxonomy === "string" ? await readTaxonomy(options.taxonomy, options) : options.taxonomy;
  const sample = await readSample(samples, options.encoding);
  const file = await planFileAudit(sorted, sample[0].ticket, options);
  if (file.key.fingerprint !== sample[0].ticket.fingerprint) {
    throw new InputError(
      `this sample was drawn from another file or another run than ${sorted}, so it says nothing about these ` +
        "guesses. Give the very file that was audited, with the same column options, or audit this one.",
      { file: sample[0].place.file },
    );
  }
  const { members } = file;
  const { draws, notes } = ruleOnSample(sample, file, taxonomy);
  const checks = draws.map(({ rank, ruling }) => ({ rank, verdict: ruling?.verdict }));
  const copies = refutedCopies(members, checks);
  const design = { ...file.design, precision: options.precision ?? file.design.precision };
  const { accepted, safe, ...judgement } = judgeAudit(design, members, checks, copies);

  const changes = new Map<number, Change>();
  for (const rank of accepted) changes.set(members[rank].position, accept);
  for (const rank of safe) changes.set(members[rank].position, fallBack(members[rank].safeDepth));
  for (const rank of copies) changes.set(members[rank].position, doubt);
  for (const { rank, ruling } of draws) if (ruling) changes.set(members[rank].position, keep(ruling));
  const named = [...file.categories, ...draws.flatMap(({ ruling }) => ruling?.categories ?? [])];
  const target = taxonomy ?? (options.for ? sortedTaxonomy(sorted, named, options) : undefined);
  const written = await rewrite(sorted, changes, { ...options, taxonomy: target, inputs });
  const certificate = { file: basename(sorted), audit: file.key, ...judgement.certificate };
  if (certificateFile) await saveCertificate(certificate, certificateFile, inputs);
  const signals = { words: 0, meaning: 0, picture: 0 };
  return {
    ...written,
    signals,
    certificate,
    certificateFile,
    drawn: draws.length,
    notes: [...notes, ...written.notes],
  };
}

function besideOutput(output = ""): string | undefined {
  const { dir, name, ext } = parse(output);
  return ext ? format({ dir, name, ext: ".certificate.json" }) : undefined;
}

function keep({ categories: [category, ...otherCategories] }: Ruling): Change {
  if (!category) return doubt;
  const status = "kept";
  return () => ({
    category,
    otherCategories,
    status,
    confidence: 1,
    reviewReason: undefined,
    alternatives: [],
    signals: [],
  });
}

function fallBack(depth: number): Change {
  return (result) => ({
    ...result,
    safeCategory: looseCategory(joinPath(result.category?.names.slice(0, depth) ?? [])),
  });
}

async function rewrite(
  sorted: string,
  changes: ReadonlyMap<number, Change>,
  options: SortedFileOptions & SortedOptions,
): Promise<Pick<CertifySummary, "items" | "statuses" | "notes">> {
  const { catalogue, batches } = await openSortedFile(sorted, options, options.taxonomy);
  const extraColumns = [...findResultColumns(catalogue.header).keys(), "safe_category" as const];
  const output = await openSortedOutput(catalogue, { ...options, extraColumns });
  const statuses = { kept: 0, accepted: 0, suggested: 0, review: 0 };
  let items = 0;
  try {
    for await (const batch of batches("Writing")) {
      const results = batch.results.map((before) => {
        const result = changes.get(items++)?.(before) ?? before;
        statuses[result.status]++;
        const settled = result.status === "kept" || result.status === "accepted";
        return settled ? { ...result, safeCategory: result.category } : result;
      });
      await output.write(batch.items, results);
    }
    return { items, statuses, notes: await output.close() };
  } finally {
    await output.abort();
  }
}
