import { spread } from "../learn/sample.ts";

type Scores = Record<string, number>;
type Score = (text: string) => Scores;

const SAMPLE = 500;
const WORDS_A_TEXT = 24;
/** The detector reads 350 bytes at a time. */
const WORDS_A_READING = 40;
const READINGS = 6;
const MIN_WORDS = 3;
/** Below this share of the texts, another language is a stray. */
const MIXED_SHARE = 0.03;
const FOREIGN_SCRIPT = /[^\P{L}\p{Script=Latin}\p{Script=Common}]{2}/u;

/**
 * The ISO 639-1 code of the texts' language. Where English is mixed with another, it is the other.
 * Texts with no words count as English.
 */
export async function detectLanguage(texts: readonly string[]): Promise<string> {
  const sample = [...new Set(spread(texts, SAMPLE))].map(plainWords).filter((words) => words.length > 0);
  if (sample.length === 0) return "en";
  const { eld } = await import("eld/extrasmall");
  const score: Score = (text) => eld.detect(text).getScores();

  const scripted = sample.map((words) => words.filter((word) => FOREIGN_SCRIPT.test(word)));
  if (scripted.filter((words) => words.length > 0).length >= MIXED_SHARE * sample.length) {
    return likeliest(pooledScores(scripted.flat(), score)) ?? "und";
  }
  return otherThanEnglish(sample.flat(), score) ?? minorityLanguage(sample, score) ?? "en";
}

/** Without model numbers, sizes and links, which belong to no language. */
function plainWords(text: string): string[] {
  const chunks = text.slice(0, 400).normalize("NFC").toLowerCase().split(/\s+/);
  const kept = chunks.filter((chunk) => FOREIGN_SCRIPT.test(chunk) || !/\d|:\/\//.test(chunk));
  return kept.flatMap((chunk) => chunk.match(/[\p{L}\p{M}]{2,}/gu) ?? []).slice(0, WORDS_A_TEXT);
}

/**
 * A brand makes one short title look foreign, so a title's own verdict cannot be trusted. Instead each half of a
 * title proposes a language, and the other halves of the titles that proposed it must bear it out.
 */
function minorityLanguage(sample: readonly string[][], score: Score): string | undefined {
  const witnesses = new Map<string | undefined, string[][]>();
  for (const words of sample) {
    const half = Math.ceil(words.length / 2);
    const halves = [words.slice(0, half), words.slice(half)];
    for (const [proposer, witness] of [halves, halves.toReversed()]) {
      const proposed = likeliest(score(proposer.join(" ")));
      witnesses.set(proposed, [...(witnesses.get(proposed) ?? []), witness]);
    }
  }
  for (const [language, halves] of [...witnesses].sort((a, b) => b[1].length - a[1].length)) {
    if (halves.length < 2 * Math.max(MIN_WORDS, MIXED_SHARE * sample.length)) break;
    if (language && otherThanEnglish(halves.flat(), score) === language) return language;
  }
  return undefined;
}

function otherThanEnglish(words: readonly string[], score: Score): string | undefined {
  const scores = pooledScores(words, score);
  const language = likeliest(scores);
  // The fewer the words, the further a language must lead English.
  const distinct = new Set(words).size;
  const lead = distinct < MIN_WORDS ? 1 : 0.03 + 0.3 / Math.sqrt(distinct);
  return language && scores[language] - (scores.en ?? 0) > lead ? language : undefined;
}

/** Each distinct word counts once, so that a brand on every title has one vote. */
function pooledScores(words: readonly string[], score: Score): Scores {
  const distinct = spread([...new Set(words)], READINGS * WORDS_A_READING);
  const pooled: Scores = {};
  for (let at = 0; at < distinct.length; at += WORDS_A_READING) {
    const reading = distinct.slice(at, at + WORDS_A_READING);
    for (const [language, value] of Object.entries(score(reading.join(" ")))) {
      pooled[language] = (pooled[language] ?? 0) + (value * reading.length) / distinct.length;
    }
  }
  return pooled;
}

function likeliest(scores: Scores): string | undefined {
  return Object.keys(scores).sort((a, b) => scores[b] - scores[a])[0];
}
