import { hash } from "node:crypto";
import { cachePath } from "../io/cache-folder.ts";
import type { Runtime } from "../io/runtime.ts";
import { encoderKey } from "./encoders/local-encoder.ts";
import type { EncoderSpec } from "./features.ts";
import type { VectorCache } from "./vector-cache.ts";

/** One encoder at work for one runtime. */
export interface Encoding {
  readonly runtime: Runtime;
  readonly cache: VectorCache | undefined;
  /** From `encoderKey`. */
  readonly key: string;
  readonly columns: number;
}

export async function openEncoding(runtime: Runtime, spec: EncoderSpec, columns: number): Promise<Encoding> {
  const caches = runtime.cache ? await import("./vector-cache.ts") : undefined;
  return {
    runtime,
    cache: caches?.sharedVectorCache(cachePath("vectors", "vectors.sqlite")),
    key: encoderKey(spec),
    columns,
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
