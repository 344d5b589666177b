import { constants, getPriority, setPriority } from "node:os";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { withCollection } from "../archive/open.ts";
import { CONCURRENCY, work } from "../collection/jobs/work.ts";
import { withRuntime } from "../io/runtime.ts";

const port = parentPort as MessagePort;
const stop = new AbortController();
port.once("message", () => stop.abort());

// On Linux a priority belongs to a thread and to those that it starts, so requests go before training.
if (process.platform === "linux" && getPriority() < constants.priority.PRIORITY_BELOW_NORMAL)
  setPriority(constants.priority.PRIORITY_BELOW_NORMAL);

await withCollection(workerData, (collection) =>
  withRuntime({ ...workerData, onNotice: (message) => port.postMessage(message) }, (runtime) =>
    work(collection, runtime, { concurrency: CONCURRENCY, signal: stop.signal }),
  ),
);
