// The library's collection tasks. Each loads the database and the server only when it is called.
import type * as Import from "../worker/import.ts";
import type * as Tasks from "../worker/tasks.ts";
import type * as Worker from "../worker/worker.ts";
import type * as Serve from "./serve.ts";

export type { ImportOptions, ImportSummary } from "../worker/import.ts";

export const importItems: typeof Import.importItems = async (...given) =>
  (await import("../worker/import.ts")).importItems(...given);
export const serve: typeof Serve.serve = async (...given) => (await import("./serve.ts")).serve(...given);
export const runWorker: typeof Worker.runWorker = async (...given) =>
  (await import("../worker/worker.ts")).runWorker(...given);
export const exportCollection: typeof Tasks.exportCollection = async (...given) =>
  (await import("../worker/tasks.ts")).exportCollection(...given);
export const backup: typeof Tasks.backup = async (...given) => (await import("../worker/tasks.ts")).backup(...given);
export const restore: typeof Tasks.restore = async (...given) => (await import("../worker/tasks.ts")).restore(...given);
export const relocate: typeof Tasks.relocate = async (...given) =>
  (await import("../worker/tasks.ts")).relocate(...given);
