import type { Run, RunOptions } from "./process.ts";

/** One line of a results table. */
export interface Row {
  /** The heading that it stands under. Defaults to the suite's name. */
  readonly table?: string;
  readonly work: string;
  /** Figures with their units, such as "4.2 s, 310 MB". */
  readonly ours: string;
  readonly peer?: string;
  /** How many times as good as the peer ours is. */
  readonly ratio?: number;
  readonly target?: string;
  /** Absent when there is no target. */
  readonly met?: boolean;
}

/** Something that can be chosen with `--rows` and `--sets`. When one fails, the others still run. */
export interface Measure {
  readonly id: string;
  readonly set?: string;
  run(): Promise<Row | readonly Row[]>;
}

/** The default export of each file in bench/suites. It only lists its measures: their `run` does the work. */
export type Suite = (bench: Bench) => readonly Measure[];

export interface Bench {
  /** The folder that holds data/, taxonomies/ and directory/. */
  readonly data: string;
  /** An empty folder, removed when the run ends. */
  readonly scratch: string;
  /** Set to try the suites out: inputs are cut down, and the figures mean nothing. */
  readonly small: boolean;
  /** Whether to run the slow peers whose only use is their accuracy. */
  readonly peers: boolean;
  /** Times the built CLI as a whole process. */
  shelfmark(args: readonly string[], options?: RunOptions): Promise<Run>;
  /** Times a script of bench/peers as a whole process. */
  python(script: string, args: readonly string[]): Promise<Run>;
  /** Does the work the first time that this key is asked for, by any suite. */
  once<T>(key: string, work: () => Promise<T>): Promise<T>;
  /** Runs when the current suite ends, to stop a server, say. */
  defer(cleanUp: () => unknown): void;
}
