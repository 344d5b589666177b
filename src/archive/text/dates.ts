import { InputError } from "../../catalog/errors.ts";
import { foldText } from "../../signals/words/tokens.ts";

/** The first and last day that a date may mean, each as the number YYYYMMDD. */
export type Days = readonly [first: number, last: number];

const MONTHS = "jan|ene feb mar apr|abr may jun jul aug|ago sep oct nov dec|dic"
  .split(" ")
  .map(
    (start) =>
      new RegExp(
        `\\b(?:${start})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember|ro|rero|zo|o|io|sto|tiembre|ubre|iembre)?\\b`,
      ),
  );
const YEAR_FIRST = /^(\d{4})(?:[-:/.](\d\d?)(?:[-:/.](\d\d?))?)?(?:$|[T ]\d\d:)/;
const COMPACT = /^(\d{4})(\d\d)(\d\d)(?:$|T)/;
const YEAR_LAST = /^(?:(\d\d?)[-/.])?(\d\d?)[-/.](\d{4})(?:$| \d)/;
const YEARS = /(?<!\d)(?:1\d|20)\d\d(?!\d)/g;

function days(year: number, month = 0, day = 0): Days {
  const start = year * 10_000;
  if (month < 1 || month > 12) return [start + 101, start + 1231];
  if (day < 1 || day > 31) return [start + month * 100 + 1, start + month * 100 + 31];
  return [start + month * 100 + day, start + month * 100 + day];
}

/** Reads a catalogue's date as precisely as it is unambiguous: `03/04/1941` is some day of 1941. */
export function daysOf(written: string): Days | undefined {
  const text = written.trim();
  const iso = YEAR_FIRST.exec(text) ?? COMPACT.exec(text);
  if (iso) return Number(iso[1]) > 0 ? days(Number(iso[1]), Number(iso[2] ?? 0), Number(iso[3] ?? 0)) : undefined;
  const local = YEAR_LAST.exec(text);
  if (local) {
    const [first, second, year] = local.slice(1).map((part) => Number(part ?? 0));
    if (first === 0 || first === second || first > 12) return days(year, second, first);
    return second > 12 ? days(year, first, second) : days(year);
  }
  const years = text.match(YEARS)?.map(Number);
  if (!years) return undefined;
  const [earliest, latest] = [Math.min(...years), Math.max(...years)];
  if (/\d0'?s\b/.test(text)) return [days(earliest)[0], days(latest + 9)[1]];
  if (earliest < latest) return [days(earliest)[0], days(latest)[1]];
  const folded = foldText(text);
  const months = MONTHS.flatMap((name, at) => (name.test(folded) ? [at + 1] : []));
  if (months.length > 1) return [days(earliest, months[0])[0], days(earliest, months.at(-1))[1]];
  const numbers = text.match(/(?<!\d)\d\d?(?!\d)/g) ?? [];
  return days(earliest, months[0], numbers.length === 1 ? Number(numbers[0]) : 0);
}

/** The days that a search's `from` and `to` span. Either may be a year, a month or a day. */
export function dateRange(from: string | undefined, to: string | undefined): Days {
  const read = (text: string): Days => {
    const valid = /^(?!0000)\d{4}(-(0?[1-9]|1[0-2])(-(0?[1-9]|[12]\d|3[01]))?)?$/.test(text.trim());
    if (!valid) throw new InputError(`"${text}" is not a date. Write it as 1941, 1941-10 or 1941-10-05.`);
    return daysOf(text) as Days;
  };
  const range: Days = [from ? read(from)[0] : 1, to ? read(to)[1] : 99_991_231];
  if (range[0] > range[1]) throw new InputError(`The dates run backwards, from ${from} to ${to}. Swap them.`);
  return range;
}
