import { setTimeout as sleep } from "node:timers/promises";

/** Waits on a signal of its own, as Node warns of a leak when more than ten waits listen to one. */
export function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return sleep(ms, undefined, { signal: signal && AbortSignal.any([signal]) });
}
