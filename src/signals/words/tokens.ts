const BEYOND_ASCII = /[\u0080-\uffff]+/g;
// Accents, and the optional vowel points of Hebrew and Arabic. The marks of Indic scripts and Thai are letters.
const ACCENTS = /[\u0300-\u036f]|[\u0591-\u05bd]|[\u05bf-\u05c7]|[\u064b-\u065f]/g;
// Soft hyphens, joiners, direction marks and Arabic's stretching stroke only shape a word. A zero-width space ends one.
const SHAPING = /(?!\u200b)\p{Cf}|\u0640/gu;
const WORD = /[a-z0-9\u0080-\uffff]+/g;

function foldRun(run: string): string {
  return run
    .replace(/[™®©]/g, " ")
    .normalize("NFKD")
    .toLowerCase()
    .replace(ACCENTS, "")
    .replace(SHAPING, "")
    .normalize("NFC")
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .replace(/\p{Script=Han}/gu, " $& ")
    .replaceAll("ß", "ss")
    .replaceAll("ς", "σ");
}

/**
 * Lower case without accents, in which every character beyond ASCII is part of a word.
 * Chinese is written without spaces, so each of its characters becomes a word.
 */
export function foldText(text: string): string {
  return text.toLowerCase().replace(BEYOND_ASCII, foldRun);
}

export function splitWords(text: string): string[] {
  return foldText(text).match(WORD) ?? [];
}
