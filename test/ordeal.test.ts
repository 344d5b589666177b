import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { csv, offers } from "../src/collection/collection.testing.ts";
import { tempFolder } from "./cli.ts";
import { needPostgresPrograms } from "./needs.ts";
import { runOrdeal } from "./ordeal.ts";
import { startPostgres } from "./postgres-server.ts";

test("through killed workers, a database crash and a frozen worker, a cluster sorts as one process does", async (context) => {
  const postgres = await startPostgres(needPostgresPrograms(context));
  onTestFinished(postgres.remove);
  const folder = tempFolder({ "examples.csv": csv(offers(60, 60)) });

  const { faults, labels, runAgain } = await runOrdeal({
    postgres,
    folder,
    examples: join(folder, "examples.csv"),
    offers: offers(24_000, 0, 60).map(({ id, title }) => ({ id, title })),
    env: { HF_HUB_OFFLINE: "1", SHELFMARK_CACHE: tempFolder(), SHELFMARK_LOCK_SECONDS: "8" },
    defer: onTestFinished,
  });

  expect(faults).toEqual({ missing: 0, twice: 0, overwritten: 0, different: 0, badJobs: 0, badExits: 0 });
  expect(labels).toBeGreaterThan(0);
  expect(Object.entries(runAgain).filter(([, batches]) => batches === 0)).toEqual([]);
}, 900_000);
