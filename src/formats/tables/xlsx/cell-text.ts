// How the values of cells are stored: ECMA-376, part 1, sections 18.4 (strings), 18.8.30 (formats), 18.17.4 (dates).
import type { ReadPart } from "./parts.ts";

const DAY_SECONDS = 86_400;
/** The serial numbers of 1 January 1970. */
const UNIX_EPOCH = { from1900: 25_569, from1904: 24_107 };
const BUILT_IN_DATES = [
  [14, 22],
  [27, 36],
  [45, 47],
  [50, 58],
  [71, 81],
];

/** Gathers the runs of a string, without the pronunciation guides that Japanese text has. */
export class RichText {
  #text = "";
  #beforeGuide = "";

  open(name: string): void {
    if (name === "rPh") this.#beforeGuide = this.#text;
  }

  close(name: string, text: string): void {
    if (name === "t") this.#text += text;
    else if (name === "rPh") this.#text = this.#beforeGuide;
  }

  take(): string {
    const text = this.#text;
    this.#text = "";
    return text;
  }
}

/** Characters that XML cannot hold are written like _x0001_. */
export function unescaped(text: string): string {
  if (!text.includes("_x")) return text;
  return text.replace(/_x([0-9a-fA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

export async function readSharedStrings(read: ReadPart, path: string): Promise<string[]> {
  const strings: string[] = [];
  const rich = new RichText();
  await read(path, {
    open: (name) => rich.open(name),
    close: (name, text) => (name === "si" ? strings.push(unescaped(rich.take())) : rich.close(name, text)),
  });
  return strings;
}

/** For each style, whether it shows a number as a date or time. Nothing else tells a date from a number. */
export async function readDateStyles(read: ReadPart, path: string): Promise<boolean[]> {
  const custom = new Map<number, boolean>();
  const styles: boolean[] = [];
  let inCellStyles = false;
  await read(path, {
    open(name, { numFmtId, formatCode = "" }) {
      const id = Number(numFmtId);
      if (name === "numFmt" && !inCellStyles) custom.set(id, showsDate(formatCode));
      else if (name === "cellXfs") inCellStyles = true;
      else if (name === "xf" && inCellStyles) {
        styles.push(custom.get(id) ?? BUILT_IN_DATES.some(([first, last]) => id >= first && id <= last));
      }
    },
  });
  return styles;
}

function showsDate(format: string): boolean {
  // Quoted and escaped text, colours and locales, and fractions of a second.
  const signs = format.slice(0, 255).replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|(?<=s)[.,]0+/gi, "");
  return /[dmyhs]/i.test(signs) && !/[0#?]|General/i.test(signs);
}

/** Whole numbers keep their digits. Excel stores 19.99 as 19.989999999999998. */
export function numberText(stored: string): string {
  return /^-?\d+$/.test(stored) ? stored : String(Number(stored));
}

/** ISO 8601: a date, a time of day, or both. */
export function dateText(stored: string, from1904: boolean): string {
  const serial = Number(stored);
  const days = serial - (from1904 ? UNIX_EPOCH.from1904 : UNIX_EPOCH.from1900);
  const date = new Date(1000 * Math.round(days * DAY_SECONDS));
  if (Number.isNaN(date.getTime())) return numberText(stored);
  return serial >= 0 && serial < 1 ? date.toISOString().slice(11, 19) : withoutMidnight(date.toISOString());
}

export function withoutMidnight(iso: string): string {
  return iso.replace(/(T00:00:00)?(\.\d+)?Z?$/, "");
}
