import { randomUUID } from "node:crypto";
import { InputError } from "../../catalog/errors.ts";
import type { Collection } from "../collection.ts";
import { ConflictError, found } from "../errors.ts";
import { startJob, unfinishedJobs } from "../jobs/jobs.ts";
import { readPreferences } from "../settings.ts";
import type { Db } from "../store/dialect.ts";
import type { Row } from "../store/tables.ts";
import { examine } from "./findings.ts";

export type AuditRow = Row<"audits">;

export async function readAudit(db: Db, key: number): Promise<AuditRow> {
  return found(await db.selectFrom("audits").selectAll().where("key", "=", key).executeTakeFirst(), "audit");
}

export function auditUnderWay(db: Db): Promise<AuditRow | undefined> {
  return db.selectFrom("audits").selectAll().where("state", "in", ["drawing", "open"]).executeTakeFirst();
}

export function startAudit(collection: Collection, precision?: number): Promise<AuditRow> {
  return collection.write(async (write) => {
    const { tx, now, revision } = write;
    if ((await auditUnderWay(tx)) || (await unfinishedJobs(tx)).some(({ kind }) => kind === "certify")) {
      throw new ConflictError("An audit is under way. Finish it, or give it up, first.");
    }
    const guess = tx
      .selectFrom("items")
      .select("key")
      .where("status", "in", ["suggested", "review"])
      .where("withdrawnAt", "is", null)
      .where("confidence", ">", 0);
    if (!(await guess.limit(1).executeTakeFirst()))
      throw new InputError("There are no guesses to audit. Sort the items first.");
    const audit = await tx
      .insertInto("audits")
      .values({
        state: "drawing",
        precision: precision ?? (await readPreferences(tx)).precision,
        seed: randomUUID(),
        population: 0,
        revision,
        createdAt: now,
      })
      .returningAll()
      .executeTakeFirstOrThrow();
    await startJob(write, "audit", { auditKey: audit.key });
    return audit;
  });
}

/** A job then accepts the items that the certificate covers, and frees the others. */
export async function endAudit(collection: Collection, key: number, state: "certified" | "closed"): Promise<AuditRow> {
  const audit = await readAudit(collection.db, key);
  const { unanswered: _, ...findings } =
    audit.state === "open" ? await examine(collection, audit) : { unanswered: [], end: 0 };
  if (state === "certified" && audit.state === "open" && findings.end === 0)
    throw new ConflictError("The answers so far accept nothing. Check more items, or give the audit up.");
  return collection.write(async (write) => {
    const ended = await write.tx
      .updateTable("audits")
      .set({ state, findings: audit.state === "open" ? JSON.stringify(findings) : null })
      .where("key", "=", key)
      .where("state", "in", state === "certified" ? ["open"] : ["open", "drawing"])
      .returningAll()
      .executeTakeFirst();
    if (!ended || (state === "certified" && findings.end === 0)) throw new ConflictError("This audit is not open.");
    await startJob(write, "certify", { auditKey: key });
    return ended;
  });
}
