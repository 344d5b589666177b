import { Pool } from "./pool.ts";

export interface Progress {
  /** What is being done, such as "Reading pictures". */
  readonly step: string;
  readonly done: number;
  /** Absent when the amount of work is not known. */
  readonly total?: number;
}

/** How a job may use the machine. None of it changes a result, except which pictures may be opened. */
export interface RuntimeOptions {
  /** Defaults to the cores available. */
  readonly threads?: number;
  /** False uses and stores no cached vector or picture. */
  readonly cache?: boolean;
  /** Lets picture URLs reach private and loopback addresses. */
  readonly allowPrivateHosts?: boolean;
  readonly onProgress?: (progress: Progress) => void;
  readonly onNotice?: (message: string) => void;
  readonly signal?: AbortSignal;
}

export interface Runtime {
  readonly pool: Pool;
  readonly cache: boolean;
  readonly allowPrivateHosts: boolean;
  /** The folders that pictures may be read from. Absent, any path that the caller passes may be. */
  readonly pictureFolders?: readonly string[];
  readonly progress: (progress: Progress) => void;
  readonly notice: (message: string) => void;
  readonly signal?: AbortSignal;
}

/** The caller closes its pool. */
export function openRuntime(options: RuntimeOptions = {}): Runtime {
  return {
    pool: new Pool(options.threads),
    cache: options.cache ?? true,
    allowPrivateHosts: options.allowPrivateHosts ?? false,
    progress: options.onProgress ?? (() => {}),
    notice: options.onNotice ?? (() => {}),
    signal: options.signal,
  };
}

export async function withRuntime<T>(options: RuntimeOptions, work: (runtime: Runtime) => Promise<T>): Promise<T> {
  const runtime = openRuntime(options);
  try {
    return await work(runtime);
  } finally {
    await runtime.pool.close();
  }
}
