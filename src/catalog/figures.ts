/** Rounded to a whole number, with commas between the thousands. */
export function number(value: number): string {
  return Math.round(value).toLocaleString("en");
}

export function percent(share: number, decimals = 1): string {
  return `${(100 * share).toFixed(decimals)}%`;
}

/** A share that the user chose, which rounding would misstate: 99.5% is not 100%. */
export function exactPercent(share: number): string {
  return `${Number((100 * share).toFixed(6))}%`;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${number(count)} ${count === 1 ? one : many}`;
}

/** `a, b and c` */
export function listed(parts: readonly string[]): string {
  return new Intl.ListFormat("en-GB").format(parts);
}
