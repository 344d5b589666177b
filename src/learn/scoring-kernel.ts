import { Kernel } from "../io/kernel.ts";

type Call<Count extends number, Reply = void> = (...numbers: number[] & { length: Count }) => Reply;

/** kernels/scoring.ts, whose parts describe each argument. */
export interface ScoringFunctions {
  setVocabulary: Call<5>;
  setWeights: Call<7>;
  setCache: Call<3>;
  scoreWords: Call<3, number>;
  intern: Call<6, number>;
  cosines: Call<8>;
  byCategory: Call<6>;
  weighNeighbours: Call<8>;
  scale: Call<4>;
  roots: Call<3>;
  familySums: Call<5>;
  fuse: Call<6>;
  largest: Call<6, number>;
  likeliest: Call<6, number>;
  maximum: Call<2, number>;
  total: Call<2, number>;
}

export type ScoringKernel = Kernel<ScoringFunctions>;

export function scoringKernel(): ScoringKernel {
  return new Kernel("scoring");
}

/** The next whole number of SIMD values of four floats. */
export function padded(count: number): number {
  return Math.ceil(count / 4) * 4;
}
