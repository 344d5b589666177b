export interface Text {
  /** A language tag, or "" where the file gives none. */
  readonly language: string;
  readonly value: string;
}

/** `en` for `en-GB`. Norwegian's two written forms count as one language. */
function baseLanguage(tag: string): string {
  const base = tag.toLowerCase().split(/[-_]/)[0];
  return base === "nb" || base === "nn" ? "no" : base;
}

/** The tags in use, the most used first. */
export function languagesOf(texts: readonly Text[]): string[] {
  const uses = new Map<string, number>();
  for (const { language } of texts) if (language) uses.set(language, (uses.get(language) ?? 0) + 1);
  return [...uses].sort(([a, usesOfA], [b, usesOfB]) => usesOfB - usesOfA || (a < b ? -1 : 1)).map(([tag]) => tag);
}

export function hasSeveralLanguages(tags: readonly string[]): boolean {
  return new Set(tags.map(baseLanguage)).size > 1;
}

/** The file's own tag for the wanted language, else for English, else its most used one. */
export function chooseLanguage(tags: readonly string[], wanted = "en"): string | undefined {
  // In alphabetical order, so that the choice between en-GB and en-US does not change from release to release.
  const regional = (language: string): string | undefined =>
    tags.toSorted().find((tag) => baseLanguage(tag) === baseLanguage(language));
  const exact = tags.find((tag) => tag.toLowerCase() === wanted.toLowerCase().replace("_", "-"));
  return exact ?? regional(wanted) ?? regional("en") ?? tags[0];
}

/** The texts in this language, those with its very tag first, then those with no tag. */
export function inLanguage(texts: readonly Text[], language = ""): string[] {
  const base = baseLanguage(language);
  return [
    ...texts.filter((text) => text.language === language),
    ...texts.filter((text) => text.language !== language && baseLanguage(text.language) === base),
    ...texts.filter((text) => language && !text.language),
  ].map(({ value }) => value);
}

export function inLanguageOrEnglish(texts: readonly Text[], language: string | undefined): string | undefined {
  return inLanguage(texts, language)[0] ?? inLanguage(texts, "en")[0];
}
