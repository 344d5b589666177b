// The methods that Kannan et al. compare, section III-A, with the parameters of section III-B5.
import { concatenation, separate } from "./base-learners.ts";
import { confusionDrivenFusion } from "./cdpf.ts";
import { probabilisticFusion } from "./fusion.ts";
import { asMethod } from "./paper-method.ts";
import { coTraining, selfTraining } from "./self-training.ts";

const schedule = { rounds: 10, minConfidence: 0.9 };

export const text = asMethod(separate("text"));
export const textPlusPlus = asMethod(selfTraining(separate("text"), schedule));
export const image = asMethod(separate("picture"));
export const concat = asMethod(concatenation());
export const pf = asMethod(probabilisticFusion());
export const pfPlusPlus = asMethod(selfTraining(probabilisticFusion(), schedule));
export const cotraining = asMethod(coTraining(schedule));
export const cdpf = asMethod(confusionDrivenFusion({ pairs: 50 }));
export const cdpfPlusPlus = asMethod(selfTraining(confusionDrivenFusion({ pairs: 50 }), schedule));
