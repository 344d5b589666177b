import type { Trial } from "../../trust/threshold.ts";
import { type AllVerdicts, runCascade } from "./exits.ts";
import type { BySignal, SignalSet } from "./state.ts";

/** What the untaught and the taught model make of the unlabelled items. */
export interface ItemVerdicts {
  readonly untaught: AllVerdicts;
  readonly taught: AllVerdicts;
}

const BANDS = 8;
/** Each band starts with this many items, so that a few cannot tilt the weights far. */
const BAND_PRIOR = 20;
const MAX_WEIGHT = 4;
/** Copies of a text with pictures of their own are right or wrong together, so only this many of them are trials. */
const MIN_COPIES = 2;
const COPIES_SHARE = 0.01;

/**
 * The held-out examples test the untaught model, on items like the examples. Two corrections make them stand for the
 * taught model on the items at hand. Each trial is weighted by how common its confidence is among the items. And its
 * confidence becomes the taught one of the same rank, so self-training reorders the items but suggests no more of them.
 */
export function trialsOf(
  examples: AllVerdicts,
  items: ItemVerdicts | undefined,
  allowed: SignalSet,
  exits: BySignal<number>,
  places: Float64Array,
): Trial[] {
  const tried = runCascade(examples, allowed, exits);
  const copies = Math.max(MIN_COPIES, Math.ceil(COPIES_SHARE * tried.length));
  // Copies lie side by side, and an example's right category is first on its list.
  const trials = tried
    .filter(({ item }) => places[item] !== places[item - copies])
    .map(({ confidence, best }) => ({ confidence, correct: best === 0 }))
    .sort((a, b) => a.confidence - b.confidence);
  const [untaught, taught] = [items?.untaught, items?.taught].map((all) =>
    Float32Array.from(all ? runCascade(all, allowed, exits) : [], ({ confidence }) => confidence).sort(),
  );
  if (untaught.length === 0) return trials;
  let below = 0;
  const ranks = trials.map(({ confidence }) => {
    while (below < untaught.length && untaught[below] < confidence) below++;
    return below;
  });
  const edges = Array.from({ length: BANDS + 1 }, (_, band) =>
    band === 0 ? 0 : (ranks[Math.ceil((band * trials.length) / BANDS)] ?? untaught.length),
  );
  return trials.map(({ confidence, correct }, at) => {
    const band = Math.floor((at * BANDS) / trials.length);
    const share = (edges[band + 1] - edges[band] + BAND_PRIOR) / (untaught.length + BANDS * BAND_PRIOR);
    const rank = Math.min(ranks[at], untaught.length - 1);
    // Between two items, or beyond them all, a trial keeps its distance from its neighbour.
    const moved = confidence + taught[rank] - untaught[rank];
    const bounded = Math.min(
      ranks[at] < untaught.length ? taught[rank] : 1,
      Math.max(taught[ranks[at] - 1] ?? 0, moved),
    );
    return {
      confidence: bounded,
      correct,
      weight: Math.min(MAX_WEIGHT, share * BANDS),
    };
  });
}
