/** How many decimals an amount has: 2 for the euro, 0 for the yen. */
export function minorDigits(currency: string): number {
  return new Intl.NumberFormat("en", { style: "currency", currency }).resolvedOptions().maximumFractionDigits ?? 2;
}

/** `amount` is in minor units. */
export function formatMoney(amount: number, currency: string, language = "en"): string {
  return (amount / 10 ** minorDigits(currency)).toLocaleString(language, { style: "currency", currency });
}
