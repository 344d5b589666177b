import { spawn } from "node:child_process";
import { once } from "node:events";
import { chromium, type Page } from "playwright-core";
import { Pool } from "undici";
import { packageFile } from "../src/io/package-file.ts";
import { findBrowser } from "../test/needs.ts";
import type { Bench } from "./suite.ts";

export interface Served {
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  call<T>(method: string, path: string, body?: unknown): Promise<T>;
  stop(): Promise<void>;
}

/** Starts `serve` on a collection, and calls it over kept-alive connections with an admin's key. */
export async function serveCollection(bench: Bench, data: string): Promise<Served> {
  await bench.shelfmark(["users", "add", "bench@example.com", "--data", data]);
  const key = (await bench.shelfmark(["users", "key", "bench@example.com", "--data", data])).stdout.trim();
  const child = spawn(
    process.execPath,
    [packageFile("dist/cli.js"), "serve", "--port", "0", "--json", "--data", data],
    { stdio: ["ignore", "pipe", "inherit"] },
  );
  const exited = once(child, "exit");
  bench.defer(() => child.kill("SIGKILL"));
  const { url } = JSON.parse(String(await once(child.stdout, "data")));
  const pool = new Pool(url, { connections: 16 });
  const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
  return {
    url,
    headers,
    async call<T>(method: string, path: string, body?: unknown): Promise<T> {
      const answer = await pool.request({ method, path, headers, body: JSON.stringify(body) });
      if (answer.statusCode !== 200) throw new Error(`${method} ${path}: ${await answer.body.text()}`);
      return (await answer.body.json()) as T;
    },
    async stop(): Promise<void> {
      await pool.close();
      child.kill("SIGKILL");
      await exited;
    },
  };
}

/** Does the work on a page of Chromium that is signed in as the server's admin. */
export async function inBrowser<T>({ headers }: Served, work: (page: Page) => Promise<T>): Promise<T> {
  const browser = await chromium.launch({ executablePath: findBrowser() });
  try {
    return await work(await browser.newPage({ extraHTTPHeaders: { authorization: headers.authorization } }));
  } finally {
    await browser.close();
  }
}
