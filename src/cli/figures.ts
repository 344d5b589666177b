export function number(value: number): string {
  return value.toLocaleString("en");
}

export function percent(share: number, digits = 1): string {
  return `${(100 * share).toFixed(digits)}%`;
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
