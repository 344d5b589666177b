import { createHash } from "node:crypto";
import type { AuditDesign } from "./audit-design.ts";

/** A uniform sample of ranks, without replacement and in draw order. A larger count extends a smaller one. */
export function drawAudit({ population }: Pick<AuditDesign, "population">, seed: string, count: number): number[] {
  // A Fisher-Yates shuffle that stores only the places it has touched.
  const moved = new Map<number, number>();
  return Array.from({ length: Math.min(count, population) }, (_, draw) => {
    const random = createHash("sha256").update(`${seed}:${draw}`).digest().readUIntBE(0, 6) / 2 ** 48;
    const place = draw + Math.floor(random * (population - draw));
    const rank = moved.get(place) ?? place;
    moved.set(place, moved.get(draw) ?? draw);
    return rank;
  });
}
