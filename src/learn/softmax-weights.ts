/**
 * For each row, a few candidate categories with the value of every term for each. One more line of values, the last,
 * is the mean over all the other categories and stands in for them.
 */
export interface Shortlists {
  readonly rows: number;
  /** Candidates in a row. */
  readonly width: number;
  readonly terms: number;
  /** How many categories are not on a list. */
  readonly others: number;
  readonly categories: Int32Array;
  readonly values: Float32Array;
}

/** Writes a row's probabilities to `out`: one for each candidate, then that of all the others together. */
export function softmaxRow(
  { width, terms, others, categories, values }: Shortlists,
  row: number,
  { weights, bias }: { readonly weights: ArrayLike<number>; readonly bias?: ArrayLike<number> },
  out: Float64Array,
  sharpness = 1,
): void {
  let most = Number.NEGATIVE_INFINITY;
  for (let line = 0, at = row * (width + 1) * terms; line <= width; line++) {
    let score = bias && line < width ? bias[categories[row * width + line]] : 0;
    for (let term = 0; term < terms; term++) score += weights[term] * values[at++];
    score = sharpness * score + (line === width ? Math.log(others) : 0);
    out[line] = score;
    if (score > most) most = score;
  }
  let sum = 0;
  for (let line = 0; line <= width; line++) {
    out[line] = Math.exp(out[line] - most);
    sum += out[line];
  }
  for (let line = 0; line <= width; line++) out[line] /= sum;
}

export interface WeightProblem {
  readonly lists: Shortlists;
  /** The rows to fit, each with the position of its right category on its list. */
  readonly rows: readonly number[];
  readonly truths: ArrayLike<number>;
  /** The terms that get a weight. */
  readonly free: readonly number[];
  /** Where the weights stay when the rows say little, and how firmly. */
  readonly prior: ArrayLike<number>;
  readonly firmness: number;
}

export interface Objective {
  readonly loss: number;
  /** Over the free terms. */
  readonly gradient: Float64Array;
  readonly hessian: Float64Array;
}

const NEGLIGIBLE = 1e-7;
const MAX_STEPS = 30;

/** The log loss plus the pull of the prior. */
export function objective(
  { lists, rows, truths, free, prior, firmness }: WeightProblem,
  weights: Float64Array,
): Objective {
  const { width, terms, values } = lists;
  const size = free.length;
  const gradient = Float64Array.from(free, (term) => firmness * (weights[term] - prior[term]));
  const hessian = new Float64Array(size * size);
  let loss = gradient.reduce((sum, slope) => sum + (slope * slope) / (2 * firmness), 0);
  const shares = new Float64Array(width + 1);
  const mean = new Float64Array(size);
  const gap = new Float64Array(size);
  for (const row of rows) {
    softmaxRow(lists, row, { weights }, shares);
    loss -= Math.log(shares[truths[row]] + 1e-300);
    mean.fill(0);
    const truth = (row * (width + 1) + truths[row]) * terms;
    for (let line = 0, at = row * (width + 1) * terms; line <= width; line++, at += terms) {
      const share = shares[line];
      if (share < NEGLIGIBLE) continue;
      for (let a = 0; a < size; a++) {
        gap[a] = values[at + free[a]] - values[truth + free[a]];
        mean[a] += share * gap[a];
        for (let b = 0; b <= a; b++) hessian[a * size + b] += share * gap[a] * gap[b];
      }
    }
    for (let a = 0; a < size; a++) {
      gradient[a] += mean[a];
      for (let b = 0; b <= a; b++) hessian[a * size + b] -= mean[a] * mean[b];
    }
  }
  for (let a = 0; a < size; a++) {
    hessian[a * size + a] += firmness;
    for (let b = 0; b < a; b++) hessian[b * size + a] = hessian[a * size + b];
  }
  return { loss, gradient, hessian };
}

/** One weight for each term, by Newton's method. The weights of terms that are not free are 0. */
export function fitWeights(problem: WeightProblem): { weights: Float64Array; loss: number } {
  const { free, prior, lists } = problem;
  let weights = Float64Array.from({ length: lists.terms }, (_, term) => (free.includes(term) ? prior[term] : 0));
  let now = objective(problem, weights);
  let direction = solve(now);
  for (let step = 0, length = 1; step < MAX_STEPS; step++) {
    if (direction.reduce((sum, value, at) => sum + value * now.gradient[at], 0) < 0.05) break;
    const tried = weights.slice();
    for (const [at, term] of free.entries()) tried[term] -= length * direction[at];
    const next = objective(problem, tried);
    if (next.loss < now.loss) [weights, now, direction, length] = [tried, next, solve(next), 1];
    else length /= 3;
  }
  return { weights, loss: now.loss };
}

/** Gauss–Jordan elimination, which needs no pivoting on a positive definite matrix. */
function solve({ gradient, hessian }: Objective): Float64Array {
  const size = gradient.length;
  const [matrix, result] = [hessian.slice(), gradient.slice()];
  for (let pivot = 0; pivot < size; pivot++) {
    for (let row = 0; row < size; row++) {
      if (row === pivot) continue;
      const factor = matrix[row * size + pivot] / matrix[pivot * size + pivot];
      for (let at = pivot; at < size; at++) matrix[row * size + at] -= factor * matrix[pivot * size + at];
      result[row] -= factor * result[pivot];
    }
  }
  return result.map((value, at) => value / matrix[at * size + at]);
}
