import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort } from "../test/postgres-server.ts";
import type { Photo, TimedQuery } from "./search-data.ts";
import type { Bench } from "./suite.ts";

const FACETS = ["top", "photographer", "place", "year"];

/** Starts `MEILISEARCH`, or else the one on PATH, with these photos, for the work. It searches as Shelfmark's rows do. */
export async function withMeilisearch<T>(
  bench: Bench,
  photos: Iterable<Photo>,
  work: (search: (query: TimedQuery) => Promise<unknown>) => Promise<T>,
): Promise<T> {
  const address = `127.0.0.1:${await freePort()}`;
  const options = [
    "--no-analytics",
    "--http-addr",
    address,
    "--db-path",
    join(mkdtempSync(join(bench.scratch, "meilisearch-")), "data"),
    "--log-level",
    "OFF",
    "--http-payload-size-limit",
    "1GB",
  ];
  const server = spawn(process.env.MEILISEARCH ?? "meilisearch", options, { cwd: bench.scratch, stdio: "ignore" });
  bench.defer(() => server.kill());
  await once(server, "spawn").catch((cause) => {
    throw new Error("Meilisearch is not on PATH. Install it, or name its program in MEILISEARCH.", { cause });
  });

  const call = async (method: string, path: string, body?: unknown): Promise<{ taskUid: number; status: string }> => {
    const response = await fetch(`http://${address}${path}`, {
      method,
      body: JSON.stringify(body),
      // A compressed answer comes in two writes, and the second waits 40 ms for an acknowledgement.
      headers: { "content-type": "application/json", "accept-encoding": "identity" },
    });
    if (!response.ok) throw new Error(`Meilisearch answered ${await response.text()}`);
    return response.json();
  };
  while (!(await call("GET", "/health").catch(() => false))) {
    if (server.exitCode !== null) throw new Error("Meilisearch did not start.");
    await sleep(100);
  }
  await call("PATCH", "/indexes/photos/settings", {
    searchableAttributes: ["title", "photographer", "place"],
    filterableAttributes: FACETS,
  });
  const documents = Array.from(photos, (photo) => ({
    ...photo,
    top: photo.category.split(" > ")[0],
    year: Number.parseInt(photo.date, 10) || undefined,
  }));
  const { taskUid } = await call("POST", "/indexes/photos/documents?primaryKey=id", documents);
  for (let status = ""; status !== "succeeded"; await sleep(500)) {
    ({ status } = await call("GET", `/tasks/${taskUid}`));
    if (status === "failed") throw new Error("Meilisearch could not index the photos.");
  }

  return work(({ words, category, photographer, years }) =>
    call("POST", "/indexes/photos/search", {
      q: words,
      matchingStrategy: "all",
      filter: [
        category && `top = ${JSON.stringify(category)}`,
        photographer && `photographer = ${JSON.stringify(photographer)}`,
        years && `year ${years[0]} TO ${years[1]}`,
      ].filter(Boolean),
      facets: FACETS,
      attributesToHighlight: ["title"],
      limit: 20,
    }),
  ).finally(() => server.kill());
}
