import { type Check, judgeAudit } from "../../trust/audit-judge.ts";
import type { Certificate } from "../../trust/certificate.ts";
import { readTree } from "../category-tree.ts";
import type { Collection } from "../collection.ts";
import { otherKeys, readSources } from "../items.ts";
import type { Row } from "../store/tables.ts";
import { readMembers } from "./members.ts";

export interface Findings {
  readonly certificate: Certificate;
  readonly sources: { source: string; checked: number; wrong: number }[];
  /** The rank after the last accepted item. */
  readonly end: number;
  /** How many draws were taken into account. */
  readonly draws: number;
}

// Ordinary review also labels items far down the draw. The sample ends at the first long run without answers.
const LONGEST_GAP = 20;

/** What an open audit shows now. An answer is simply the sampled item's label, so an undo takes it back too. */
export async function examine(
  collection: Collection,
  audit: Row<"audits">,
): Promise<Findings & { unanswered: number[] }> {
  const { db, scans } = collection;
  const [tree, sources, { keys, prospects }] = await Promise.all([
    readTree(collection),
    readSources(collection),
    readMembers(db, audit),
  ]);
  const sample = await db
    .selectFrom("auditRows")
    .innerJoin("items", "items.key", "itemKey")
    .select([
      "rank",
      "itemKey",
      "auditRows.categoryKey as guess",
      "items.categoryKey",
      "status",
      "otherCategories",
      "sourceKey",
    ])
    .where("auditRows.auditKey", "=", audit.key)
    .orderBy("position")
    .execute();

  let draws = 0;
  for (let at = 0; at < sample.length && at - draws < LONGEST_GAP; at++)
    if (sample[at].status === "kept") draws = at + 1;
  const tallies = new Map<number, Findings["sources"][number]>();
  const checks = sample.slice(0, draws).map((row): Check => {
    if (row.status !== "kept") return { rank: row.rank };
    const guess = tree.follow(row.guess);
    const right = guess && [row.categoryKey, ...otherKeys(row)].some((key) => tree.follow(key) === guess);
    const { checked = 0, wrong = 0 } = tallies.get(row.sourceKey) ?? {};
    tallies.set(row.sourceKey, {
      source: sources.get(row.sourceKey)?.name ?? "",
      checked: checked + 1,
      wrong: wrong + (right ? 0 : 1),
    });
    return { rank: row.rank, verdict: right ? "right" : "wrong" };
  });

  const lapsed = await scans
    .selectFrom("items")
    .select("key")
    .where("revision", ">", audit.revision)
    .where((it) => it.or([it("auditKey", "is", null), it("status", "=", "kept"), it("withdrawnAt", "is not", null)]))
    .execute();
  const changed = new Set(lapsed.map(({ key }) => key));
  const withheld: number[] = [];
  keys.forEach((key, rank) => {
    if (changed.has(key)) withheld.push(rank);
  });
  const { certificate, accepted } = judgeAudit(JSON.parse(audit.design ?? ""), prospects, checks, withheld);
  return {
    certificate,
    sources: [...tallies.values()],
    end: (accepted.at(-1) ?? -1) + 1,
    draws,
    unanswered: sample.filter(({ status }) => status !== "kept").map(({ itemKey }) => itemKey),
  };
}
