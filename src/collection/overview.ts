import { counted } from "../catalog/figures.ts";
import { STATUSES } from "../catalog/result.ts";
import { auditUnderWay } from "./audit/audits.ts";
import { readTree } from "./category-tree.ts";
import type { Collection } from "./collection.ts";
import type { JobRow } from "./jobs/jobs.ts";
import type { StoredStatus } from "./store/tables.ts";

export type StatusCounts = Record<StoredStatus, number>;

export interface NextStep {
  readonly step: "import" | "wait" | "taxonomy" | "sort" | "review" | "audit" | "export";
  readonly text: string;
}

// With fewer, the sample would be most of them, and looking at each is no more work.
const WORTH_AN_AUDIT = 150;

export async function countStatuses(
  { scans }: Collection,
  statuses: readonly StoredStatus[] = [...STATUSES, "unsorted"],
): Promise<StatusCounts> {
  const rows = await scans
    .selectFrom("items")
    .select(({ fn }) => ["status", fn.countAll<number>().as("count")])
    .where("status", "in", statuses)
    .where("withdrawnAt", "is", null)
    .groupBy("status")
    .execute();
  return {
    kept: 0,
    accepted: 0,
    suggested: 0,
    review: 0,
    unsorted: 0,
    ...Object.fromEntries(rows.map(({ status, count }) => [status, count])),
  };
}

/** The step that gets most items to `kept` or `accepted` for the least work. */
export async function nextStep(
  collection: Collection,
  { kept, accepted, suggested, review, unsorted }: StatusCounts,
  jobs: readonly JobRow[],
): Promise<NextStep> {
  const sorted = kept + accepted + suggested + review;
  const busy = jobs.some(({ kind }) => ["import", "train", "sort", "certify"].includes(kind));
  if (busy && suggested + review === 0) return { step: "wait", text: "Your items are being imported and sorted." };
  if (sorted + unsorted === 0) return { step: "import", text: "Import a catalogue or a folder of photos." };
  if ((await readTree(collection)).assignable.length < 2)
    return { step: "taxonomy", text: "Load a taxonomy, or add the categories to sort into." };
  if (await auditUnderWay(collection.db)) return { step: "audit", text: "Finish the audit that is under way." };
  if (unsorted > 0 && !busy) return { step: "sort", text: `Sort ${counted(unsorted, "new item")}.` };
  if (suggested >= WORTH_AN_AUDIT && suggested >= review) {
    return { step: "audit", text: `Audit a random sample to accept up to ${counted(suggested, "suggested item")}.` };
  }
  if (review > 0)
    return {
      step: "review",
      text: `Review the first of ${counted(review, "item")}. The model learns from each answer.`,
    };
  if (suggested > 0)
    return { step: "review", text: `Confirm ${counted(suggested, "suggested item")}, a group at a time.` };
  return { step: "export", text: "Every item is kept or accepted. Export them." };
}
