import type { AuditRow } from "../../collection/audit/audits.ts";
import { examine, type Findings } from "../../collection/audit/findings.ts";
import type { Collection } from "../../collection/collection.ts";
import { describeCertificate } from "../../trust/certificate.ts";
import type { Audit } from "../api-types.ts";

export async function showAudit(
  collection: Collection,
  row: AuditRow,
): Promise<{ audit: Audit; unanswered: number[] }> {
  const { key, state, precision, population, createdAt } = row;
  const findings: Partial<Findings> & { unanswered?: number[] } =
    state === "open" ? await examine(collection, row) : JSON.parse(row.findings ?? "{}");
  const { certificate, sources = [], unanswered = [] } = findings;
  const { checked = 0, wrong = 0, accepted = 0, outlook = "needs-more-answers", next = null } = certificate ?? {};
  const ended = state === "certified" || state === "closed";
  const sentences =
    state === "closed"
      ? ["This audit was given up, and accepted nothing."]
      : certificate
        ? describeCertificate({ ...certificate, next: ended ? undefined : certificate.next })
        : [];
  return {
    audit: {
      key,
      state,
      precision,
      population,
      checked,
      wrong,
      acceptable: state === "closed" ? 0 : accepted,
      outlook,
      next: ended ? null : next,
      sentences,
      sources,
      createdAt,
    },
    unanswered,
  };
}
