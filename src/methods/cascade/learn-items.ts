import { counted } from "../../catalog/figures.ts";
import type { Matrix } from "../../learn/matrix.ts";
import type { EncoderSpec } from "../../signals/features.ts";
import { readVectors, sourceOf, VECTOR_SIGNALS, type VectorSignal } from "../../signals/item-vectors.ts";
import type { Context } from "../method.ts";
import { buildExemplars } from "./exemplars.ts";
import { allVerdicts, chooseExits } from "./exits.ts";
import type { Untaught } from "./learn-labels.ts";
import { measure } from "./measure.ts";
import { blend, nameMixes } from "./mixes.ts";
import { selfTrain } from "./self-training.ts";
import type { Measured } from "./shortlist.ts";
import type { Learners, Mixes } from "./state.ts";
import { countExamples } from "./study.ts";
import { verdicts } from "./verdicts.ts";

export interface Taught {
  readonly learners: Learners;
  readonly mixes: Mixes;
  readonly items: Measured;
  /** What the first round started from. */
  readonly untaughtMixes: Mixes;
  readonly note: string;
}

/** Fewer items than this have too little to teach each other. */
const MIN_ITEMS = 30;
/** One item in this many has its picture read however sure its text is, to show what stopping early costs. */
const PICTURE_SAMPLE = 10;

/** Reads the unlabelled items, and lets them teach the model. Nothing when there are too few. */
export async function learnItems(untaught: Untaught, context: Context): Promise<Taught | undefined> {
  const { study, signals, sources, lessons } = untaught;
  const { list } = study.items;
  if (list.length < MIN_ITEMS) return undefined;
  const { meaning, picture } = sources;
  const vectors = {
    meaning: meaning?.items,
    picture: picture && (picture.items ?? (await neededPictures(untaught, picture.encoder, context))),
  };
  const learners = { ...untaught.learners };
  const exemplarItems: Partial<Record<VectorSignal, number[]>> = {};
  for (const signal of VECTOR_SIGNALS) {
    const source = sources[signal];
    if (source) ({ model: learners[signal], items: exemplarItems[signal] } = buildExemplars(source, vectors[signal]));
  }
  const items = await measure(learners, untaught.mixes, { items: list, ...vectors }, context.runtime);
  const counts = countExamples(study.examples.list, learners.families.length);
  const mixes = blend(nameMixes(signals, counts.length, items), untaught.fitted, study.examples.list.length);
  const { rounds, reason, ...taught } = await selfTrain({
    signals,
    learners,
    mixes,
    items,
    lessons,
    exemplarItems,
    counts,
  });
  const work = `${counted(list.length, "item")} for ${counted(rounds, "round")}`;
  return {
    ...taught,
    items,
    untaughtMixes: mixes,
    note: `Self-training learnt from ${work}, and stopped because ${reason}.`,
  };
}

/** Reads the pictures that the untaught cascade would open, and a sample of the others. */
async function neededPictures(
  untaught: Untaught,
  encoder: EncoderSpec,
  { runtime, features }: Context,
): Promise<Matrix> {
  const { study, signals, learners, mixes, examples } = untaught;
  const { list } = study.items;
  const sources = list.map((item) => sourceOf("picture", item));
  const exit = examples && chooseExits([allVerdicts(examples, mixes, signals)], signals).picture;
  if (exit !== undefined) {
    const byText = await measure(learners, mixes, { items: list, meaning: untaught.sources.meaning?.items }, runtime);
    for (const [at, confidence] of verdicts(byText, mixes, signals).confidences.entries()) {
      if (confidence >= exit && at % PICTURE_SAMPLE > 0) sources[at] = undefined;
    }
  }
  return readVectors("picture", encoder, sources, features);
}
