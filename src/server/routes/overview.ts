import { readFile } from "node:fs/promises";
import { readTree } from "../../collection/category-tree.ts";
import { found } from "../../collection/errors.ts";
import { lastDone, unfinishedJobs } from "../../collection/jobs/jobs.ts";
import { countStatuses, nextStep } from "../../collection/overview.ts";
import { changePreferences, readPreferences } from "../../collection/settings.ts";
import { sortArrivals } from "../../collection/sorting/schedule.ts";
import { REPORT_POLICY } from "../../report/page.ts";
import { OVERVIEW } from "../contracts/overview.ts";
import { implement, type Route } from "../route.ts";
import { jobView } from "../views/job.ts";

export const overviewRoutes: Route[] = implement("Overview", OVERVIEW, {
  async "GET /api/overview"({ collection }) {
    const { db, scans } = collection;
    // Jobs are read first: with none under way, the counts that follow are final.
    const jobs = await unfinishedJobs(db);
    const statuses = await countStatuses(collection);
    const troubled = scans.selectFrom("items").where("problem", "is not", null).where("withdrawnAt", "is", null);
    const { problems } = await troubled
      .select(({ fn }) => fn.countAll<number>().as("problems"))
      .executeTakeFirstOrThrow();
    const models = await db
      .selectFrom("models")
      .select(["examples", "accuracy", "createdAt", "notes"])
      .orderBy("key", "desc")
      .limit(200)
      .execute();
    return {
      items: Object.values(statuses).reduce((sum, count) => sum + count),
      statuses,
      problems,
      categories: (await readTree(collection)).assignable.length,
      models: models.map(({ notes: _, ...model }) => model).reverse(),
      notes: JSON.parse(models[0]?.notes ?? "[]"),
      next: await nextStep(collection, statuses, jobs),
      jobs: jobs.map((job) => jobView(collection, job)),
      reportedAt: (await lastDone(db, "report"))?.endedAt ?? null,
    };
  },

  async "GET /api/report"({ collection }) {
    const page = found(
      await readFile(collection.path("report.html")).catch(() => undefined),
      "report yet. Start a report job",
    );
    return new Response(page, {
      headers: {
        "content-type": "text/html; charset=utf-8",
        "content-security-policy": `${REPORT_POLICY}; frame-ancestors 'self'`,
      },
    });
  },

  "GET /api/preferences": ({ collection }) => readPreferences(collection.db),

  async "PATCH /api/preferences"({ collection, body }) {
    await collection.write(async (write) => {
      const before = await readPreferences(write.tx);
      await changePreferences(write.tx, body);
      const { precision, signals } = await readPreferences(write.tx);
      // What is suggested now was judged by the old ones.
      const outdated = precision !== before.precision || `${signals}` !== `${before.signals}`;
      if (outdated && (await lastDone(write.tx, "train"))) await sortArrivals(write, { retrain: true });
    });
    return readPreferences(collection.db);
  },
});
