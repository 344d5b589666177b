import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { CollectionOptions } from "../collection/collection.ts";
import { packageFile } from "../io/package-file.ts";
import type { RuntimeOptions } from "../io/runtime.ts";

const RESTART_MS = 1000;

/** Runs jobs on a thread of their own, since database calls and parts of training hold theirs. Ends after the signal. */
export async function runJobThread(options: CollectionOptions & RuntimeOptions, signal: AbortSignal): Promise<void> {
  // ONNX Runtime reads this from the real environment, which only the main thread can set.
  process.env.ORT_DISABLE_TELEMETRY = "1";
  const { signal: _, ...rest } = options;
  const workerData = JSON.parse(JSON.stringify(rest));
  while (!signal.aborted) {
    const worker = new Worker(packageFile("dist/threads/jobs.js"), { workerData });
    const stop = (): void => worker.postMessage("stop");
    signal.addEventListener("abort", stop);
    worker.on("message", (message) => options.onNotice?.(message));
    worker.on("error", (error) => options.onNotice?.(`The job thread stopped, and starts again: ${error.stack}`));
    await new Promise((resolve) => worker.once("exit", resolve));
    signal.removeEventListener("abort", stop);
    if (!signal.aborted) await sleep(RESTART_MS);
  }
}
