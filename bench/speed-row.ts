import { number } from "../src/catalog/figures.ts";
import { describeRun, type Run } from "./process.ts";
import type { Row } from "./suite.ts";

export interface Contender {
  readonly run: Run;
  /** With the same options, on the set's real split. */
  readonly accuracy?: number;
}

export interface SpeedTarget {
  /** How many times as fast as the peer. */
  readonly times: number;
  readonly megabytes?: number;
}

/** Where both have an accuracy, speed counts only at the peer's accuracy or better. */
export function speedRow(work: string, ours: Contender, peer: Contender & { name: string }, target: SpeedTarget): Row {
  const describe = ({ run, accuracy }: Contender): string =>
    describeRun(run) + (accuracy === undefined ? "" : `, ${accuracy.toFixed(1)}% right`);
  const ratio = peer.run.seconds / ours.run.seconds;
  const { times, megabytes = Number.POSITIVE_INFINITY } = target;
  return {
    table: "Speed",
    work,
    ours: describe(ours),
    peer: `${peer.name}: ${describe(peer)}`,
    ratio,
    target: `${times.toFixed(times < 1 ? 2 : 0)}×${target.megabytes ? `, ${number(megabytes)} MB` : ""}`,
    met: ratio >= times && ours.run.megabytes <= megabytes && (ours.accuracy ?? 100) >= (peer.accuracy ?? 0),
  };
}
