const SMALL = [0];
for (let n = 1; n < 32; n++) SMALL.push(SMALL[n - 1] + Math.log(n));

/** Stirling's series, which from 32 up is exact to the last digits of a double. */
function logFactorial(n: number): number {
  if (n < SMALL.length) return SMALL[n];
  const correction = 1 / (12 * n) - 1 / (360 * n ** 3) + 1 / (1260 * n ** 5);
  return n * Math.log(n) - n + Math.log(2 * Math.PI * n) / 2 + correction;
}

function logChoose(n: number, k: number): number {
  return logFactorial(n) - logFactorial(k) - logFactorial(n - k);
}

/** The chances that a sample without replacement holds 0, 1 … `most` of the population's `marked` members. */
export function hitChances(population: number, sample: number, marked: number, most: number): Float64Array {
  const chances = new Float64Array(most + 1);
  const others = population - marked;
  const fewest = Math.max(0, sample - others);
  // In logarithms, because the first terms of a large sample are too small for a double.
  let log = logChoose(marked, fewest) + logChoose(others, sample - fewest) - logChoose(population, sample);
  for (let hits = fewest; hits <= Math.min(most, marked, sample); hits++) {
    chances[hits] = Math.exp(log);
    log += Math.log(((marked - hits) * (sample - hits)) / ((hits + 1) * (others - sample + hits + 1)));
  }
  return chances;
}

export function chanceOfAtMost(population: number, sample: number, marked: number, most: number): number {
  return hitChances(population, sample, marked, most).reduce((sum, chance) => sum + chance, 0);
}
