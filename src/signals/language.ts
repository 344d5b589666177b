import { spread } from "../learn/sample.ts";

/** The ISO 639-1 code of the texts' language. */
export async function detectLanguage(texts: readonly string[]): Promise<string> {
  const { eld } = await import("eld/extrasmall");
  const votes = new Map<string, number>();
  const sample = spread(texts, 400).map((text) => text.slice(0, 80).replace(/\S*\d\S*/g, ""));
  for (let at = 0; at < sample.length; at += 10) {
    const { language } = eld.detect(sample.slice(at, at + 10).join(" "));
    if (language) votes.set(language, (votes.get(language) ?? 0) + 1);
  }
  return [...votes].sort((a, b) => b[1] - a[1])[0]?.[0] ?? "en";
}
