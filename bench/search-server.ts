import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { Archive } from "../src/archive/archive.ts";
import { withCollection } from "../src/archive/open.ts";
import { setPublished } from "../src/archive/publishing.ts";
import { issueToken } from "../src/collection/accounts/tokens.ts";
import { addUser } from "../src/collection/accounts/users.ts";
import { readTree } from "../src/collection/category-tree.ts";
import { workThrough } from "../src/collection/jobs/work.ts";
import { changePreferences } from "../src/collection/settings.ts";
import { packageFile } from "../src/io/package-file.ts";
import { withRuntime } from "../src/io/runtime.ts";
import { query } from "../test/postgres-server.ts";
import { benchPostgres } from "./postgres.ts";
import { type TimedQuery, writePhotos } from "./search-data.ts";
import type { Bench } from "./suite.ts";

const SETTLE_MS = 6000;

export interface PhotoArchive {
  readonly data: string;
  readonly databaseUrl?: string;
  /** A customer's. */
  readonly secret: string;
  readonly topCategories: ReadonlyMap<string, number>;
}

export async function withArchive<T>(data: string, work: (archive: Archive) => Promise<T>): Promise<T> {
  return withCollection({ data }, async (collection) => {
    const archive = new Archive(collection);
    return work(archive).finally(() => archive.close());
  });
}

/** That many generated photos, imported and published, with no vectors yet. */
export function photoArchive(bench: Bench, count: number): Promise<PhotoArchive> {
  return bench.once(`photo archive ${count}`, async () => {
    const data = join(bench.scratch, `archive-${count}`);
    await withCollection({ data }, ({ db }) => changePreferences(db, { signals: ["words"], learnInBackground: false }));
    await bench.shelfmark(["import", await writePhotos(bench, count), "--data", data, "--no-sort"]);
    return withArchive(data, async (archive) => {
      const { collection } = archive;
      await setPublished(archive, { statuses: ["kept"] }, true);
      await archive.index.current();
      const user = await addUser(collection, {
        name: "Bench",
        email: "bench@example.org",
        role: "customer",
        password: crypto.randomUUID(),
      });
      const { secret } = await issueToken(collection, "key", user.key);
      return {
        data,
        secret,
        topCategories: new Map((await readTree(collection)).children(null).map(({ name, key }) => [name, key])),
      };
    });
  });
}

/** The same archive, moved to PostgreSQL with `backup` and `restore`, and indexed. */
export async function onPostgres(bench: Bench, archive: PhotoArchive): Promise<PhotoArchive> {
  const { url } = await benchPostgres(bench);
  const folder = mkdtempSync(join(bench.scratch, "moved-"));
  const [backup, data, env] = [join(folder, "backup"), join(folder, "data"), { DATABASE_URL: url }];
  await bench.shelfmark(["backup", "--data", archive.data, "-o", backup]);
  await bench.shelfmark(["restore", backup, "--data", data], { env });
  await bench.shelfmark(["search", "wheat", "--data", data, "--prepare"], { env });
  // A restore leaves a job waiting, and the timed server runs none.
  await withCollection({ data, databaseUrl: url }, (collection) =>
    withRuntime({}, (runtime) => workThrough(collection, runtime)),
  );
  // Autovacuum would do this within a minute, perhaps while queries are being timed.
  await query(url, "vacuum analyze");
  return { ...archive, data, databaseUrl: url };
}

/** Starts `serve`, does the work with its customers' search, and stops it. */
export async function withServer<T>(
  { data, databaseUrl = "", secret, topCategories }: PhotoArchive,
  work: (search: (query: TimedQuery, meaning: boolean) => Promise<unknown>) => Promise<T>,
): Promise<T> {
  const options = ["serve", "--data", data, "--port", "0", "--no-jobs", "--json"];
  const server = spawn(process.execPath, [packageFile("dist/cli.js"), ...options], {
    stdio: ["ignore", "pipe", "inherit"],
    env: { ...process.env, DATABASE_URL: databaseUrl },
  });
  const closed = once(server, "close");
  try {
    const [line] = await Promise.race([once(createInterface(server.stdout), "line"), closed]);
    const { url } = JSON.parse(line);
    // A server that has just started loads its index and its commonest words.
    await sleep(SETTLE_MS);
    return await work(async ({ words, category, photographer, years }, meaning) => {
      const query = new URLSearchParams({ q: words, facets: "true", meaning: String(meaning), limit: "20" });
      if (category) query.set("category", String(topCategories.get(category) ?? 0));
      if (photographer) query.set("filter", `creator=${photographer}`);
      for (const [at, year] of years?.entries() ?? []) query.set(at ? "to" : "from", String(year));
      const response = await fetch(`${url}/api/archive/search?${query}`, {
        headers: { authorization: `Bearer ${secret}` },
      });
      if (!response.ok) throw new Error(`The server answered ${await response.text()}`);
      return response.json();
    });
  } finally {
    server.kill();
    await closed;
  }
}
