/** `amount` is in minor units: cents of a euro, but whole yen. */
export function formatMoney(amount: number, currency: string, language: string): string {
  const format = new Intl.NumberFormat(language, { style: "currency", currency });
  return format.format(amount / 10 ** (format.resolvedOptions().maximumFractionDigits ?? 2));
}

/** `rate` is in hundredths of a percent. Half a minor unit rounds up. */
export function taxOn(price: number, rate: number): number {
  return Math.floor((price * rate + 5000) / 10_000);
}

export interface Totals {
  readonly net: number;
  readonly tax: number;
  readonly total: number;
}

export function totalsOf(lines: readonly { price: number; tax: number }[]): Totals {
  const net = lines.reduce((sum, { price }) => sum + price, 0);
  const tax = lines.reduce((sum, line) => sum + line.tax, 0);
  return { net, tax, total: net + tax };
}
