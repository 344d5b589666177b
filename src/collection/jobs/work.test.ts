import { expect, test } from "vitest";
import { offers, openTestCollection } from "../collection.testing.ts";
import { Collection } from "../collection.ts";
import { endJob, readJob, startJob } from "./jobs.ts";
import { workThrough } from "./work.ts";

/** Twenty items, and two workers that know one more kind of job. */
async function withJob(kind) {
  const opened = await openTestCollection({ sortOnArrival: false });
  await opened.importRows(offers(20, 0));
  const extensions = [
    ...opened.collection.extensions,
    { migrations: {}, tables: [], jobs: { trial: { step: "Trying", ...kind } } },
  ];
  const workers = [await Collection.open(opened.store, extensions), await Collection.open(opened.store, extensions)];
  const key = await workers[0].write((write) => startJob(write, "trial"));
  const ended = Promise.all(
    workers.map((worker) => workThrough(worker, opened.runtime).finally(() => worker.close())),
  ).then(() => readJob(opened.db, key));
  return { ...opened, key, ended };
}

const halves = async () => [0, 10].map((from) => ({ itemKeys: Array.from({ length: 10 }, (_, at) => from + at + 1) }));

test("a poisoned item fails alone and is shown, and the job finishes after every other item", async () => {
  const done = new Set();
  const { ended, items } = await withJob({
    start: halves,
    async batch({ itemKeys }) {
      if (itemKeys.includes(7)) throw new Error("it is poisoned");
      for (const key of itemKeys) done.add(key);
    },
    finish: async () => done.size,
  });
  expect(await ended).toMatchObject({ state: "done", done: 20, total: 20, result: "19" });
  expect((await items()).filter(({ problem }) => problem)).toMatchObject([
    { key: 7, problem: "it is poisoned", status: "review" },
  ]);
});

test("a fault that every item meets fails the job and blames no item", async () => {
  const { ended, items } = await withJob({ start: halves, batch: () => Promise.reject(new Error("no encoder")) });
  expect(await ended).toMatchObject({ state: "failed", error: "no encoder" });
  expect((await items()).filter(({ problem }) => problem)).toEqual([]);
});

test("a long step shows its progress, and stops when it is cancelled", async () => {
  const { collection, db, key, ended } = await withJob({
    finish: ({ runtime }) =>
      new Promise((_, reject) => {
        runtime.progress({ step: "Waiting", done: 1, total: 2 });
        runtime.signal.addEventListener("abort", () => reject(runtime.signal.reason));
      }),
  });
  await expect.poll(() => readJob(db, key)).toMatchObject({ step: "Waiting", done: 1 });
  await collection.write((write) => endJob(write, key, { state: "cancelled" }));
  expect((await ended).state).toBe("cancelled");
});
