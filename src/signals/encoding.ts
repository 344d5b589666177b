import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { cachePath } from "../io/cache-folder.ts";
import type { Runtime } from "../io/runtime.ts";
import type { EncoderKind } from "./encoders/checkpoint.ts";
import { encoderKey } from "./encoders/local-encoder.ts";
import type { EncoderSpec } from "./features.ts";
import type { VectorCache } from "./vector-cache.ts";

type Vectors = Pick<VectorCache, "get" | "set">;

/** One encoder at work for one runtime. */
export interface Encoding {
  readonly runtime: Runtime;
  readonly cache?: Vectors;
  /** From `encoderKey`. */
  readonly key: string;
  readonly columns: number;
  /** Reports progress. Batches that run at once add up. */
  readonly count: (more: { done?: number; total?: number }) => void;
}

const STEPS = { text: "Reading meaning", picture: "Reading pictures" };
const RECENT_TEXTS = 10_000;

/** Stands in for the cache. Catalogues repeat their titles, so a run should not encode one again in every batch. */
function recentVectors(): Vectors {
  const recent = new LRUCache<string, Float32Array>({ max: RECENT_TEXTS });
  return {
    get: (key) => recent.get(key),
    set(entries) {
      for (const [key, vector] of entries) recent.set(key, vector);
    },
  };
}

/** The encodings of one run. */
export function encodings(
  runtime: Runtime,
): (kind: EncoderKind, spec: EncoderSpec, columns: number) => Promise<Encoding> {
  const counts = { text: { done: 0, total: 0 }, picture: { done: 0, total: 0 } };
  let recent: Vectors | undefined;
  return async (kind, spec, columns) => {
    const count: Encoding["count"] = ({ done = 0, total = 0 }) => {
      const now = { done: counts[kind].done + done, total: counts[kind].total + total };
      counts[kind] = now.done < now.total ? now : { done: 0, total: 0 };
      if (done > 0) runtime.progress({ step: STEPS[kind], ...now });
    };
    const encoding = { runtime, key: encoderKey(spec), columns, count };
    if (runtime.cache) {
      const { sharedVectorCache } = await import("./vector-cache.ts");
      return { ...encoding, cache: sharedVectorCache(cachePath("vectors", "vectors.sqlite")) };
    }
    if (kind === "picture") return encoding;
    recent ??= recentVectors();
    return { ...encoding, cache: recent };
  };
}

/** What a vector is cached under: the encoder, and the text or the picture's bytes. */
export function vectorKey({ key }: Encoding, content: string | Uint8Array): string {
  return hash("sha256", key + hash("sha256", content), "base64").slice(0, 22);
}

/** Each distinct value with the rows that hold it. */
export function distinctRows(values: readonly string[]): [value: string, rows: number[]][] {
  const rows = new Map<string, number[]>();
  for (const [row, value] of values.entries()) {
    if (rows.get(value)?.push(row) === undefined) rows.set(value, [row]);
  }
  return [...rows];
}

/** Works through the jobs in order, `lanes` at a time, and starts none after a failure or an interrupt. */
export async function inLanes<Job>(
  jobs: readonly Job[],
  lanes: number,
  signal: AbortSignal | undefined,
  work: (job: Job) => Promise<void>,
): Promise<void> {
  let next = 0;
  const lane = async (): Promise<void> => {
    try {
      while (next < jobs.length) {
        signal?.throwIfAborted();
        await work(jobs[next++]);
      }
    } finally {
      next = jobs.length;
    }
  };
  // Every lane ends first, so that none hands work to a pool that the caller has closed.
  const ends = await Promise.allSettled(Array.from({ length: Math.min(lanes, jobs.length) }, lane));
  for (const end of ends) if (end.status === "rejected") throw end.reason;
}
