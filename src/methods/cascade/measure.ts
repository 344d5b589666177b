import type { Item } from "../../catalog/item.ts";
import type { Runtime } from "../../io/runtime.ts";
import { type Matrix, pickRows } from "../../learn/matrix.ts";
import type { VectorSignal } from "../../signals/item-vectors.ts";
import { packTexts } from "../../signals/words/pack.ts";
import { send } from "./send.ts";
import { copyMeasured, emptyMeasured, type Measured } from "./shortlist.ts";
import type { Learners, Mixes } from "./state.ts";

export interface Subjects extends Readonly<Partial<Record<VectorSignal, Matrix>>> {
  readonly items: readonly Item[];
  /** For examples, which are then scored as if the learners had not seen them. */
  readonly truths?: Int32Array;
}

const ITEMS_A_TASK = 256;

/** Runs the learners over some items on all cores, by the very code that sorts. */
export async function measure(
  learners: Learners,
  mixes: Mixes,
  subjects: Subjects,
  runtime: Runtime,
): Promise<Measured> {
  const { items, truths } = subjects;
  const measured = emptyMeasured(items.length, learners.families.length);
  const thread = runtime.pool.module<typeof import("./cascade.thread.ts")>("cascade");
  let done = 0;
  const parts = Array.from({ length: Math.ceil(items.length / ITEMS_A_TASK) }, async (_, part) => {
    const first = part * ITEMS_A_TASK;
    const some = items.slice(first, first + ITEMS_A_TASK);
    const rows = some.map((_, at) => first + at);
    const batch = {
      count: some.length,
      heldOut: truths && first,
      words: learners.words && packTexts(some),
      meaning: subjects.meaning && pickRows(subjects.meaning, rows),
      picture: subjects.picture && pickRows(subjects.picture, rows),
    };
    const task = { ...send(learners), batch, mixes, truths: truths?.slice(first, first + some.length) };
    copyMeasured(await thread.measureBatch(task), measured, first);
    done += some.length;
    runtime.signal?.throwIfAborted();
    runtime.progress({ step: truths ? "Trying the examples" : "Trying the items", done, total: items.length });
  });
  await Promise.all(parts);
  return measured;
}
