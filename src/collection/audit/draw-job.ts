import { counted } from "../../catalog/figures.ts";
import { LARGEST_AUDIT } from "../../trust/audit-design.ts";
import { drawAudit } from "../../trust/audit-draw.ts";
import { planAudit } from "../../trust/audit-plan.ts";
import { chunks, keysWithStatus } from "../items.ts";
import type { JobKind } from "../jobs/job.ts";
import { readAudit } from "./audits.ts";
import { packMembers, readMembers } from "./members.ts";

export const ITEMS_A_WRITE = 1000;

/** Freezes every guess that could be certified, plans on those, and lets go of the ones outside the plan. */
export const drawJob: JobKind<{ auditKey: number }> = {
  step: "Freezing the guesses",

  async start({ collection }) {
    const keys = await keysWithStatus(collection.db, ["suggested", "review"]);
    return chunks(keys, ITEMS_A_WRITE).map((itemKeys) => ({ itemKeys }));
  },

  batch: ({ itemKeys }, { collection, input: { auditKey } }) =>
    collection.write(async ({ tx }) => {
      const { state, design } = await readAudit(tx, auditKey);
      if (state !== "drawing" || design) return;
      await tx
        .updateTable("items")
        .set({ auditKey })
        .where("key", "in", itemKeys)
        .where("origin", "=", "model")
        .where("held", "=", 0)
        .where("confidence", ">", 0)
        .where((it) => it.or([it("reviewReason", "is", null), it("reviewReason", "=", "unsure")]))
        .execute();
    }),

  async finish({ collection, input: { auditKey } }) {
    const { db, dialect } = collection;
    const revision = await collection.revision();
    const audit = await readAudit(db, auditKey);
    const frozen = await db
      .selectFrom("items")
      .select(["key", "status", "confidence", "categoryKey"])
      .where("auditKey", "=", auditKey)
      .orderBy("key")
      .execute();
    const guesses = frozen.filter(({ status }) => status !== "kept");
    const plan = planAudit(
      guesses.map(({ confidence, status }) => ({ confidence, suggested: status === "suggested" })),
      audit,
    );
    const members = plan.members.map((at) => guesses[at]);
    const sample = drawAudit(plan.design, audit.seed, Math.min(LARGEST_AUDIT, 8 * plan.design.aim)).map(
      (rank, position) => {
        const { key: itemKey, categoryKey } = members[rank];
        return { auditKey, position, rank, itemKey, categoryKey };
      },
    );
    const packed = packMembers(members);
    await collection.write(async ({ tx }) => {
      if ((await readAudit(tx, auditKey)).design) return;
      await tx.insertInto("auditMembers").values({ auditKey, members: packed }).execute();
      await dialect.insertRows(tx, "auditRows", sample);
      await tx
        .updateTable("audits")
        .set({ design: JSON.stringify(plan.design), population: members.length, revision })
        .where("key", "=", auditKey)
        .execute();
    });

    const covered = new Set((await readMembers(db, audit)).keys);
    for (const keys of chunks(
      frozen.flatMap(({ key }) => (covered.has(key) ? [] : key)),
      ITEMS_A_WRITE,
    )) {
      await collection.write(({ tx }) =>
        tx.updateTable("items").set({ auditKey: null }).where("key", "in", keys).execute(),
      );
    }
    await collection.write(({ tx }) =>
      tx
        .updateTable("audits")
        .set({ state: "open" })
        .where("key", "=", auditKey)
        .where("state", "=", "drawing")
        .execute(),
    );
    return { summary: [`Froze the guesses of ${counted(covered.size, "item")}, and drew a sample.`] };
  },
};
