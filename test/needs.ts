import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import type { TestContext } from "vitest";

// Call these first in a test: `test("…", async (context) => { await needHub(context); … })`.

type Skippable = Pick<TestContext, "skip">;

function missing(context: Skippable, reason: string): never {
  if (process.env.CI) throw new Error(`${reason}, and no test may skip when CI is set.`);
  return context.skip(reason);
}

/** The full path of the first of these programs that is on PATH. */
export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

let hubAnswers: Promise<boolean> | undefined;

export async function needHub(context: Skippable): Promise<void> {
  const hub = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  const probe = `${hub}/facebook/dinov2-small/resolve/main/config.json`;
  hubAnswers ??= fetch(probe, { method: "HEAD", signal: AbortSignal.timeout(10_000) }).then(
    ({ ok }) => ok,
    () => false,
  );
  if (process.env.HF_HUB_OFFLINE === "1" || !(await hubAnswers)) missing(context, "The model hub cannot be reached");
}

/** The browser's path, for Playwright's `executablePath`. */
export function needBrowser(context: Skippable): string {
  return findBrowser() ?? missing(context, "Neither Chromium nor Chrome is on PATH");
}

export function findBrowser(): string | undefined {
  return findProgram("chromium", "chromium-browser", "google-chrome", "google-chrome-stable");
}

/** The URL of a PostgreSQL server with pgvector, in which tests may create and drop databases. */
export function needDatabaseServer(context: Skippable): string {
  return process.env.TEST_DATABASE_URL || missing(context, "TEST_DATABASE_URL names no PostgreSQL server");
}

/** The folder of PostgreSQL's programs, for a test that stops and starts a server of its own. */
export function needPostgresPrograms(context: Skippable): string {
  return process.env.POSTGRES_BIN || missing(context, "POSTGRES_BIN names no folder of PostgreSQL's programs");
}
