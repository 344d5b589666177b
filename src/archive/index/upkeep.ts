import { setTimeout as sleep } from "node:timers/promises";
import { startJob, UNFINISHED } from "../../collection/jobs/jobs.ts";
import { readPreferences } from "../../collection/settings.ts";
import type { VectorSignal } from "../../collection/store/tables.ts";
import { VECTOR_SIGNALS } from "../../signals/item-vectors.ts";
import type { Archive } from "../archive.ts";
import { warmCommonWords } from "../search/warm.ts";
import { lackingVectors } from "./embed.ts";
import { isChosen } from "./encoders.ts";

const PAUSE_MS = 1000;

/**
 * What a server does between searches, until the signal aborts: it follows changes so that no search has to, and has
 * the missing vectors computed whenever no other job is waiting.
 */
export async function keepSearchReady(
  archive: Archive,
  signal: AbortSignal,
  onError: (error: unknown) => void,
): Promise<void> {
  const asked: Partial<Record<VectorSignal, string>> = {};
  let settled = "";
  while (!signal.aborted) {
    try {
      const { version } = await archive.index.current();
      // Loads the encoder before the first customer waits for it. Afterwards this is a cache hit.
      await archive.probeText("ready");
      if (version !== settled && (await isIdle(archive))) {
        await warmCommonWords(archive.index, signal);
        if (!(await askForVectors(archive, asked))) settled = version;
      }
    } catch (error) {
      if (!signal.aborted) onError(error);
    }
    await sleep(PAUSE_MS, undefined, { signal }).catch(() => {});
  }
}

async function isIdle({ collection }: Archive): Promise<boolean> {
  return !(await collection.db
    .selectFrom("jobs")
    .select("key")
    .where("state", "in", UNFINISHED)
    .limit(1)
    .executeTakeFirst());
}

/** It asks once for the same items, so that a cancelled job or a broken picture does not start it again and again. */
async function askForVectors(
  { collection, index }: Archive,
  asked: Partial<Record<VectorSignal, string>>,
): Promise<boolean> {
  const { signals } = await readPreferences(collection.db);
  const { columns, encoders, settings } = index;
  for (const signal of VECTOR_SIGNALS.filter((one) => signals.includes(one))) {
    const undecided =
      signal === "meaning" && columns.lastKey > 0 && !isChosen(encoders, columns.lastKey, settings.acrossLanguages);
    const wish = JSON.stringify([
      index.textRevision,
      signal === "meaning" ? settings.acrossLanguages : columns.lastPublishedAt,
    ]);
    if (asked[signal] === wish || (!undecided && lackingVectors(index, signal).length === 0)) continue;
    asked[signal] = wish;
    await collection.write((write) => startJob(write, `search-${signal}`));
    return true;
  }
  return false;
}
