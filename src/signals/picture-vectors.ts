import { isInputError } from "../catalog/errors.ts";
import { zeros } from "../learn/matrix.ts";
import { batcher } from "./batcher.ts";
import { byteBudget, type Reserve } from "./byte-budget.ts";
import type { PictureOutcome } from "./encode-files.ts";
import { distinctRows, type Encoding, inLanes, vectorKey } from "./encoding.ts";
import type { PictureVectors } from "./features.ts";
import { isUrl, loadPicture } from "./load-picture.ts";

export interface PictureEncoder {
  readonly batchSize: number;
  /** Runs on the pool. */
  readonly encode: (files: Uint8Array[]) => Promise<PictureOutcome[]>;
}

/** Downloads that run while the threads encode what has arrived. */
const DOWNLOADS_AHEAD = 64;
/** An archive's scans can take 100 MB each. */
const BYTES_AHEAD = 128e6;

export async function pictureVectors(
  encoding: Encoding,
  { batchSize, encode }: PictureEncoder,
  pictures: readonly string[],
): Promise<PictureVectors> {
  const { runtime, cache, columns } = encoding;
  const { threads } = runtime.pool;
  const vectors = zeros(pictures.length, columns);
  const problems = new Array<string | undefined>(pictures.length).fill(undefined);
  const encodeOne = batcher(batchSize, threads, async (jobs: { key: string; file: Uint8Array }[]) => {
    runtime.signal?.throwIfAborted();
    const outcomes = await encode(jobs.map(({ file }) => file));
    cache?.set(outcomes.flatMap((outcome, at) => (typeof outcome === "string" ? [] : [[jobs[at].key, outcome]])));
    return outcomes;
  });

  // By content, since a shop's placeholder picture has many names.
  const seen = new Map<string, Promise<PictureOutcome>>();
  const read = async (picture: string, makeRoom: Reserve): Promise<PictureOutcome> => {
    const file = await loadPicture(runtime, picture, makeRoom).catch((error) => {
      if (isInputError(error)) return error.message;
      throw error;
    });
    if (typeof file === "string") return file;
    const key = vectorKey(encoding, file);
    const cached = cache?.get(key);
    if (cached) return cached;
    const outcome = seen.get(key) ?? encodeOne({ key, file });
    seen.set(key, outcome);
    return outcome;
  };

  encoding.count({ total: pictures.length });
  const withRoom = byteBudget(BYTES_AHEAD);
  const lanes = 3 * threads * batchSize + (pictures.some(isUrl) ? DOWNLOADS_AHEAD : 0);
  await inLanes(distinctRows(pictures), lanes, runtime.signal, async ([picture, rows]) => {
    const outcome = await withRoom((makeRoom) => read(picture, makeRoom));
    for (const row of rows) {
      if (typeof outcome === "string") problems[row] = outcome;
      else vectors.values.set(outcome, row * columns);
    }
    encoding.count({ done: rows.length });
  });
  return { ...vectors, problems };
}
