import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { openTestCollection } from "../collection.testing.ts";
import { startJob } from "./jobs.ts";

/** Works until every stored batch has been run without an error, and returns the keys in the order of delivery. */
async function deliveries({ collection, db }, run = async () => {}) {
  const [delivered, enough] = [[], new AbortController()];
  await collection.queue.work(
    async (key) => {
      delivered.push(key);
      await run(delivered.length);
      await db.deleteFrom("batches").where("key", "=", key).execute();
      if (!(await db.selectFrom("batches").select("key").executeTakeFirst())) enough.abort();
    },
    { concurrency: 1, signal: enough.signal },
  );
  return delivered;
}

test("the newest job goes first", async () => {
  const opened = await openTestCollection();
  for (const kind of ["sort", "export"]) await opened.collection.write((write) => startJob(write, kind));
  expect(await deliveries(opened)).toEqual([2, 1]);
});

test("a batch whose run fails is delivered again", async () => {
  const opened = await openTestCollection();
  await opened.collection.write((write) => startJob(write, "sort"));
  const failTwice = async (count) => (count < 3 ? Promise.reject(new Error("not yet")) : undefined);
  expect(await deliveries(opened, failTwice)).toEqual([1, 1, 1]);
});

test("a batch that was committed but never queued is delivered", async () => {
  const opened = await openTestCollection();
  vi.spyOn(opened.collection.queue, "add").mockResolvedValueOnce();
  await opened.collection.write((write) => startJob(write, "sort"));
  expect(await deliveries(opened)).toEqual([1]);
});

test("a worker that is stopped finishes its batch and takes no other", async () => {
  const { collection } = await openTestCollection();
  for (const kind of ["sort", "export"]) await collection.write((write) => startJob(write, kind));
  const [finished, stop] = [[], new AbortController()];
  const run = async (key) => {
    stop.abort();
    await sleep(100);
    finished.push(key);
  };
  await collection.queue.work(run, { concurrency: 1, signal: stop.signal });
  expect(finished).toEqual([2]);
});
