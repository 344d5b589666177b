import type { Handler } from "hono";
import { collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Collection } from "../collection/collection.ts";
import { countStatuses } from "../collection/overview.ts";

const registry = new Registry();
const registers = [registry];
collectDefaultMetrics({ register: registry });
const requests = new Histogram({
  name: "shelfmark_request_seconds",
  help: "The time to answer a request.",
  labelNames: ["route", "status"],
  buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2, 10],
  registers,
});
const items = new Gauge({ name: "shelfmark_items", help: "Items by status.", labelNames: ["status"], registers });
const jobs = new Gauge({ name: "shelfmark_jobs", help: "Jobs by state.", labelNames: ["state"], registers });
const batches = new Gauge({ name: "shelfmark_batches", help: "Batches of work still to do.", registers });

export function measured(route: string, handler: Handler, statusOf: (error: Error) => number): Handler {
  return async (http, next) => {
    const began = performance.now();
    let status = 500;
    try {
      const response: Response = await handler(http, next);
      status = response.status;
      return response;
    } catch (error) {
      status = statusOf(error as Error);
      throw error;
    } finally {
      requests.observe({ route, status }, (performance.now() - began) / 1000);
    }
  };
}

export async function metrics(collection: Collection): Promise<Response> {
  const { db } = collection;
  for (const [status, count] of Object.entries(await countStatuses(collection))) items.set({ status }, count);
  const states = await db
    .selectFrom("jobs")
    .select(({ fn }) => ["state", fn.countAll<number>().as("count")])
    .groupBy("state")
    .execute();
  jobs.reset();
  for (const { state, count } of states) jobs.set({ state }, count);
  batches.set(
    (
      await db
        .selectFrom("batches")
        .select(({ fn }) => fn.countAll<number>().as("count"))
        .executeTakeFirstOrThrow()
    ).count,
  );
  return new Response(await registry.metrics(), { headers: { "content-type": registry.contentType } });
}
