import type { Dialect } from "./dialect.ts";
import { isBlank } from "./header.ts";

/** Takes the tidy rows from the start of a text, and tells how far they reach. */
export type Skimmer = (text: string) => { rows: string[][]; length: number };

/** Longer text may hold a row that overflows the stack of a regular expression. */
const LONGEST_TEXT = 1_000_000;
const QUOTE = 34;

/** Picks some cells of each row with one pattern, at a third of the cost of splitting every cell. */
export function skimmer(dialect: Dialect, columns: readonly number[]): Skimmer {
  const captured = [...new Set(columns)].filter((column) => column >= 0).sort((a, b) => a - b);
  const groups = columns.map((column) => 1 + captured.indexOf(column));
  const pattern = rowPattern(dialect, columns);
  return (text) => {
    const rows: string[][] = [];
    let length = 0;
    pattern.lastIndex = 0;
    for (let match = text.length < LONGEST_TEXT && pattern.exec(text); match; match = pattern.exec(text)) {
      const cells = new Array<string>(groups.length);
      for (let i = 0; i < groups.length; i++) {
        const cell = groups[i] > 0 ? match[groups[i]] : "";
        cells[i] = cell.charCodeAt(0) === QUOTE ? cell.slice(1, -1).replaceAll('""', '"') : cell;
      }
      // Only the parser can tell whether the whole row is blank.
      if (isBlank(cells)) break;
      rows.push(cells);
      length = pattern.lastIndex;
    }
    return { rows, length };
  };
}

export function canSkim({ delimiter, newline, quotes }: Dialect, width: number): boolean {
  return quotes && newline === "\n" && [",", ";", "\t"].includes(delimiter) && width <= 500;
}

function rowPattern({ delimiter }: Dialect, columns: readonly number[]): RegExp {
  const quoted = '"[^"]*(?:""[^"]*)*"';
  const cell = `[^"\\r\\n${delimiter}][^\\r\\n${delimiter}]*|${quoted}|`;
  const start = Array.from(
    { length: Math.max(0, ...columns) + 1 },
    (_, i) => `(${columns.includes(i) ? "" : "?:"}${cell})`,
  );
  const others = `[^"\\n]*(?:(?<=${delimiter})${quoted}(?=[\\r\\n${delimiter}])[^"\\n]*)*`;
  return new RegExp(`${start.join(delimiter)}(?:${delimiter}${others}|\\r?)\\n`, "y");
}
