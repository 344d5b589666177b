import { type Item, itemText } from "../../catalog/item.ts";
import { type Matrix, pickRows } from "../../learn/matrix.ts";
import { readVectors, sourceOf, VECTOR_SIGNALS, type VectorSignal } from "../../signals/item-vectors.ts";
import { packTexts } from "../../signals/words/pack.ts";
import { CANDIDATES, type Context, type Guess, type Guesser, type GuessSettings } from "../method.ts";
import * as inline from "./cascade.thread.ts";
import { type Decisions, UNFAMILIAR } from "./decide.ts";
import type { Batch } from "./scorer.ts";
import { send } from "./send.ts";
import { BIT, type CascadeState, SIGNAL_SETS, signalSet } from "./state.ts";

/** Words alone decide a few items sooner than a thread could be asked. */
const INLINE_ITEMS = 32;
const WORDS_A_TASK = 4096;
const VECTORS_A_TASK = 128;
const NOTHING: Guess = { categories: [], confidences: [], signals: [] };

/** Reads the signals cheapest first, and each only for the items that are still unsure. */
export function openGuesser(state: CascadeState, settings: GuessSettings, { runtime, features }: Context): Guesser {
  const allowed = signalSet(settings.signals);
  const exits = settings.thorough ? {} : state.exits[allowed];
  const thread = runtime.pool.module<typeof import("./cascade.thread.ts")>("cascade");
  const task = { ...send(state), fusion: { mixes: state.mixes, floors: state.floors }, explain: settings.explain };

  async function decideAll(items: readonly Item[], vectors: Partial<Record<VectorSignal, Matrix>>): Promise<Guess[]> {
    const wordsOnly = !vectors.meaning && !vectors.picture;
    const size = wordsOnly ? WORDS_A_TASK : VECTORS_A_TASK;
    const guesses = new Array<Guess>(items.length);
    const parts = Array.from({ length: Math.ceil(items.length / size) }, async (_, part) => {
      const some = items.slice(part * size, (part + 1) * size);
      const rows = some.map((_, at) => part * size + at);
      const batch: Batch = {
        count: some.length,
        words: allowed & BIT.words ? packTexts(some) : undefined,
        meaning: vectors.meaning && pickRows(vectors.meaning, rows),
        picture: vectors.picture && pickRows(vectors.picture, rows),
      };
      const runner = wordsOnly && items.length <= INLINE_ITEMS ? inline : thread;
      const decisions = await runner.decideBatch({ ...task, batch });
      for (let at = 0; at < some.length; at++) guesses[rows[at]] = toGuess(decisions, at);
    });
    await Promise.all(parts);
    return guesses;
  }

  async function explained(items: readonly Item[], guesses: readonly Guess[]): Promise<Guess[]> {
    const questions = guesses.map(({ categories: [category = 0, runnerUp = 0] }, at) => ({
      text: itemText(items[at]),
      category,
      runnerUp,
    }));
    const runner = items.length <= INLINE_ITEMS ? inline : thread;
    const words = await runner.explainBatch({ ...task, questions });
    return guesses.map((guess, at) =>
      guess.explanation ? { ...guess, explanation: { ...guess.explanation, words: words[at] } } : guess,
    );
  }

  return async (items) => {
    const guesses = allowed & BIT.words ? await decideAll(items, {}) : items.map(() => NOTHING);
    // A later stage adds to all the earlier ones, so its items are among those that reached them.
    let open: number[] | undefined;
    let vectors: Partial<Record<VectorSignal, Matrix>> = {};
    for (const signal of VECTOR_SIGNALS) {
      const encoder = allowed & BIT[signal] ? state[signal]?.encoder : undefined;
      if (!encoder) continue;
      const earlier = open ?? [...items.keys()];
      const staying = [...earlier.keys()].filter((at) => isUnsure(guesses[earlier[at]], exits[signal]));
      const unsure = staying.map((at) => earlier[at]);
      const sources = unsure.map((at) => sourceOf(signal, items[at]));
      open = unsure;
      vectors = { meaning: vectors.meaning && pickRows(vectors.meaning, staying) };
      if (!sources.some(Boolean)) continue;
      const read = await readVectors(signal, encoder, sources, features);
      vectors[signal] = read;
      const better = await decideAll(
        unsure.map((at) => items[at]),
        vectors,
      );
      for (const [at, guess] of better.entries()) {
        guesses[unsure[at]] = read.problems[at] ? { ...guess, pictureProblem: read.problems[at] } : guess;
      }
    }
    return settings.explain && allowed & BIT.words ? explained(items, guesses) : guesses;
  };
}

function isUnsure({ confidences, unfamiliar }: Guess, exit = Number.POSITIVE_INFINITY): boolean {
  return unfamiliar || (confidences[0] ?? -1) < exit;
}

function toGuess({ categories, confidences, flags, decidedBy }: Decisions, item: number): Guess {
  const first = item * CANDIDATES;
  if (categories[first] < 0) return NOTHING;
  // Most items have just these two, and a literal of the right length is the cheapest array to make.
  const found = [categories[first], categories[first + 1]];
  const shares = [confidences[first], confidences[first + 1]];
  for (let at = first + 2; at < first + CANDIDATES && categories[at] >= 0; at++) {
    found.push(categories[at]);
    shares.push(confidences[at]);
  }
  const signal = decidedBy?.[item];
  return {
    categories: found,
    confidences: shares,
    signals: SIGNAL_SETS[flags[item] & ~UNFAMILIAR],
    unfamiliar: (flags[item] & UNFAMILIAR) !== 0,
    explanation: signal && { decidedBy: signal, words: [] },
  };
}
