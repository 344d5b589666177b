import { endAudit, readAudit, startAudit } from "../../collection/audit/audits.ts";
import { readTree } from "../../collection/category-tree.ts";
import { readItems } from "../../collection/items.ts";
import { lastDone } from "../../collection/jobs/jobs.ts";
import { decide, undo } from "../../collection/review/decisions.ts";
import { openDoubts } from "../../collection/review/doubts.ts";
import { queueLength, reviewGroups, reviewQueue } from "../../collection/review/queue.ts";
import { REVIEW } from "../contracts/review.ts";
import { implement, type Route } from "../route.ts";
import { showAudit } from "../views/audit.ts";
import { categoryView, showItems } from "../views/item.ts";

export const reviewRoutes: Route[] = implement("Review", REVIEW, {
  async "GET /api/review"({ collection, query }) {
    const [total, rows] = await Promise.all([queueLength(collection), reviewQueue(collection.db, query.limit ?? 20)]);
    return { items: await showItems(collection, rows), total };
  },

  async "GET /api/review/groups"({ collection, query }) {
    const [tree, groups] = await Promise.all([
      readTree(collection),
      reviewGroups(collection, query.status ?? "review"),
    ]);
    return {
      groups: groups.flatMap(({ categoryKey, items }) => {
        const category = categoryView(tree, categoryKey);
        return category ? { category, items } : [];
      }),
    };
  },

  async "POST /api/decisions"({ collection, user, body }) {
    const { applied, conflicts } = await decide(collection, user, body.decisions);
    const tree = await readTree(collection);
    return {
      applied,
      conflicts: conflicts.map(({ categoryKey, ...conflict }) => ({
        ...conflict,
        category: categoryView(tree, categoryKey),
      })),
    };
  },

  "POST /api/decisions/undo": async ({ collection, user, body }) => ({
    items: await showItems(collection, await readItems(collection.db, await undo(collection, user, body.historyKeys))),
  }),

  async "GET /api/doubts"({ collection }) {
    const [tree, rows, job] = await Promise.all([
      readTree(collection),
      openDoubts(collection.db),
      lastDone(collection.db, "doubts"),
    ]);
    const doubts = (await showItems(collection, rows)).flatMap((item, at) => {
      const suggestion = categoryView(tree, rows[at].likelierKey);
      return suggestion ? { item, suggestion, confidence: rows[at].likelihood } : [];
    });
    return { doubts, checkedAt: job?.endedAt ?? null };
  },

  async "GET /api/audits"({ collection }) {
    const rows = await collection.db.selectFrom("audits").selectAll().orderBy("key", "desc").limit(100).execute();
    return { audits: await Promise.all(rows.map(async (row) => (await showAudit(collection, row)).audit)) };
  },

  "POST /api/audits": async ({ collection, body }) =>
    (await showAudit(collection, await startAudit(collection, body.precision))).audit,

  async "GET /api/audits/{key}"({ collection, params, query }) {
    const { audit, unanswered } = await showAudit(collection, await readAudit(collection.db, params.key));
    return {
      ...audit,
      items: await showItems(collection, await readItems(collection.db, unanswered.slice(0, query.limit ?? 20))),
    };
  },

  "POST /api/audits/{key}/certify": async ({ collection, params }) =>
    (await showAudit(collection, await endAudit(collection, params.key, "certified"))).audit,
  "DELETE /api/audits/{key}": ({ collection, params }) => endAudit(collection, params.key, "closed"),
});
