import type { Result } from "../catalog/result.ts";
import { Sample } from "../learn/sample.ts";
import { nextStep } from "./audit-outlook.ts";
import { isAuditable, type Prospect, planAudit } from "./audit-plan.ts";
import { safeAncestor } from "./safe-ancestor.ts";

/** An audit of more items than this fares much as one of a sample of them. */
const MOST_PROSPECTS = 8000;

/** Tells, from results as they stream by, what `audit` will say of its own chances. */
export class AuditForecast {
  readonly #precision: number;
  readonly #prospects = new Sample<Prospect>(MOST_PROSPECTS);

  constructor(precision: number) {
    this.#precision = precision;
  }

  add(results: readonly Result[]): void {
    for (const result of results) {
      if (!isAuditable(result)) continue;
      this.#prospects.add(() => ({
        confidence: result.confidence,
        suggested: result.status === "suggested",
        ancestorConfidence: safeAncestor(result, this.#precision)?.confidence,
      }));
    }
  }

  /** Whether an audit is likely to accept any item. */
  promising(): boolean {
    const prospects = this.#prospects.values();
    const { design, members } = planAudit(prospects, { precision: this.#precision });
    const ranked = members.map((index) => prospects[index]);
    return ranked.length > 0 && nextStep(design, ranked, [], 0) !== undefined;
  }
}
