import { type Matrix, row, zeros } from "../learn/matrix.ts";
import type { LocalEncoder } from "./encoders/local-encoder.ts";
import { distinctRows, type Encoding, inLanes, vectorKey } from "./encoding.ts";

/** More than the encoder's 128 tokens can hold. */
const MAX_CHARACTERS = 2000;
/** About a tenth of a second's work: enough to fill batches, and little enough to share out evenly. */
const TASK_CHARACTERS = 8000;
const MIN_TASK_CHARACTERS = 500;

type Job = [text: string, rows: number[]];

export async function textVectors(
  encoding: Encoding,
  encoder: LocalEncoder,
  texts: readonly string[],
): Promise<Matrix> {
  const { runtime, cache, columns } = encoding;
  const vectors = zeros(texts.length, columns);
  const place = (rows: readonly number[], vector: Float32Array): void => {
    for (const at of rows) vectors.values.set(vector, at * columns);
  };
  const jobs = distinctRows(texts.map((text) => text.slice(0, MAX_CHARACTERS))).filter(([text, rows]) => {
    const cached = cache?.get(vectorKey(encoding, text));
    if (cached) place(rows, cached);
    return !cached;
  });

  encoding.count({ total: jobs.length });
  const thread = runtime.pool.module<typeof import("./encoders/text-encoder.thread.ts")>("text-encoder");
  await inLanes(tasks(jobs, runtime.pool.threads), 2 * runtime.pool.threads, runtime.signal, async (task) => {
    const values = await thread.encode({ encoder, texts: task.map(([text]) => text) });
    const found = { rows: task.length, columns, values };
    for (const [at, [, rows]] of task.entries()) place(rows, row(found, at));
    cache?.set(task.map(([text], at) => [vectorKey(encoding, text), row(found, at)]));
    encoding.count({ done: task.length });
  });
  return vectors;
}

/** Texts of like length go together, as only those with equal token counts share a batch. */
function tasks(jobs: Job[], threads: number): Job[][] {
  const total = jobs.reduce((sum, [text]) => sum + text.length, 0);
  const share = total / (threads * Math.ceil(total / TASK_CHARACTERS / threads));
  const size = Math.max(MIN_TASK_CHARACTERS, share || 0);
  const all: Job[][] = [];
  let characters = size;
  for (const job of jobs.sort(([a], [b]) => b.length - a.length)) {
    if (characters >= size) {
      all.push([]);
      characters = 0;
    }
    all[all.length - 1].push(job);
    characters += job[0].length;
  }
  return all;
}
