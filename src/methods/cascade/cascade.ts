import type { Method } from "../method.ts";
import { strongestWords } from "./explain.ts";
import { openGuesser } from "./guesser.ts";
import { Scorer } from "./scorer.ts";
import type { CascadeState } from "./state.ts";

/** The default method. docs/cascade.md describes it. */
export const cascade: Method<CascadeState> = {
  train: async (...given) => (await import("./train.ts")).trainCascade(...given),
  open: (state, _taxonomy, settings, context) => openGuesser(state, settings, context),
  describe: ({ influence }) => ({ overall: influence }),
  strongestWords: (state, count, candidates) =>
    state.words ? strongestWords(new Scorer(state), candidates, count) : [],
};
