import { counted } from "../../catalog/figures.ts";
import { chunks } from "../items.ts";
import type { JobKind } from "../jobs/job.ts";
import { startJob } from "../jobs/jobs.ts";
import { type AuditRow, readAudit } from "./audits.ts";
import { ITEMS_A_WRITE } from "./draw-job.ts";
import type { Findings } from "./findings.ts";
import { readMembers } from "./members.ts";

function certified({ state, findings }: AuditRow): Findings | undefined {
  return state === "certified" && findings ? JSON.parse(findings) : undefined;
}

/** Its batches accept the frozen guesses that the certificate covers. The rest go back to the current model. */
export const certifyJob: JobKind<{ auditKey: number }> = {
  step: "Accepting",

  async start({ collection: { db }, input: { auditKey } }) {
    const audit = await readAudit(db, auditKey);
    const findings = certified(audit);
    if (!findings) return [];
    const drawn = await db
      .selectFrom("auditRows")
      .select("itemKey")
      .where("auditKey", "=", auditKey)
      .where("position", "<", findings.draws)
      .execute();
    const sampled = new Set(drawn.map(({ itemKey }) => itemKey));
    const keys = (await readMembers(db, audit)).keys.slice(0, findings.end).filter((key) => !sampled.has(key));
    return chunks([...keys.sort()], ITEMS_A_WRITE).map((itemKeys) => ({ itemKeys }));
  },

  batch: ({ itemKeys }, { collection, input: { auditKey } }) =>
    collection.write(async ({ tx, revision }) => {
      const items = await tx
        .selectFrom("items")
        .select(["key", "auditKey", "origin", "withdrawnAt"])
        .where("key", "in", itemKeys)
        .execute();
      const frozen = items.filter(
        (item) => item.auditKey === auditKey && item.origin === "model" && item.withdrawnAt === null,
      );
      await collection.dialect.updateRows(
        tx,
        "items",
        frozen.map(({ key }) => ({ key, status: "accepted", reviewReason: null, origin: "certificate", revision })),
      );
    }),

  async finish({ collection, input: { auditKey } }) {
    const rest = await collection.db
      .selectFrom("items")
      .select("key")
      .where("auditKey", "=", auditKey)
      .where("status", "!=", "accepted")
      .execute();
    for (const items of chunks(rest, ITEMS_A_WRITE)) {
      await collection.write(({ tx }) =>
        collection.dialect.updateRows(
          tx,
          "items",
          items.map(({ key }) => ({ key, auditKey: null })),
        ),
      );
    }
    await collection.write((write) => startJob(write, "sort"));
    const accepted = certified(await readAudit(collection.db, auditKey))?.certificate.accepted ?? 0;
    return { summary: [`Accepted ${counted(accepted, "item")}.`] };
  },
};
