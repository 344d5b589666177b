import { existsSync, openAsBlob } from "node:fs";
import { basename } from "node:path";
import { ConflictError, found } from "../../collection/errors.ts";
import { endJob, readJob, startJob } from "../../collection/jobs/jobs.ts";
import { startSorting } from "../../collection/sorting/schedule.ts";
import { JOBS } from "../contracts/jobs.ts";
import { implement, type Route } from "../route.ts";
import { jobView, showJob } from "../views/job.ts";

export const jobRoutes: Route[] = implement("Jobs", JOBS, {
  async "GET /api/jobs"({ collection }) {
    const jobs = await collection.db.selectFrom("jobs").selectAll().orderBy("key", "desc").limit(100).execute();
    return { jobs: jobs.map((job) => jobView(collection, job)) };
  },

  "POST /api/jobs": async ({ collection, body: { kind } }) =>
    showJob(
      collection,
      await collection.write((write) =>
        kind === "sort" ? startSorting(write, { retrain: false }) : startJob(write, kind),
      ),
    ),

  "GET /api/jobs/{key}": ({ collection, params }) => showJob(collection, params.key),

  async "POST /api/jobs/{key}/cancel"({ collection, params: { key } }) {
    const { kind } = await readJob(collection.db, key);
    // Half of either would leave guesses frozen for good.
    if (kind === "audit" || kind === "certify")
      throw new ConflictError("This job cannot be stopped halfway. To stop an audit, give it up.");
    if (kind === "follow") throw new ConflictError("This job ends a taxonomy edit, and cannot be stopped halfway.");
    await collection.write((write) => endJob(write, key, { state: "cancelled" }));
    return showJob(collection, key);
  },

  async "GET /api/jobs/{key}/file"({ collection, params }) {
    const file = found<string>(JSON.parse((await readJob(collection.db, params.key)).result ?? "null")?.file, "file");
    const blob = found(
      existsSync(collection.path(file)) ? await openAsBlob(collection.path(file)) : undefined,
      "file any more. Export again",
    );
    const headers = {
      "content-type": "application/octet-stream",
      "content-length": String(blob.size),
      "content-disposition": `attachment; filename="${basename(file)}"`,
    };
    return new Response(blob.stream(), { headers });
  },
});
