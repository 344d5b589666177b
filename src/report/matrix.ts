import type { Category } from "../catalog/taxonomy.ts";
import { type ConfusionCell, isMistake } from "../trust/confusion.ts";
import { keyOf } from "../trust/outcome.ts";
import { html, type Markup } from "./markup.ts";

const SIDE = 300;
const MARGIN = 20;
const SMALLEST_MARK = 3;
const LETTER_WIDTH = 5.2;
const MOST_CELLS = 1200;
const MOST_BRANCHES = 40;

/** A confusion matrix. A close-up numbers its rows and columns and prints its counts. `cells` come fullest first. */
export function matrix(
  name: string,
  categories: readonly Category[],
  cells: readonly ConfusionCell[],
  closeUp: boolean,
): Markup {
  const places = new Map(categories.map((category, place) => [keyOf(category), place]));
  const step = SIDE / categories.length;
  const at = (place: number): number => Number((place * step).toFixed(1));
  const totals = new Map<string, number>();
  for (const { truth, members } of cells) totals.set(keyOf(truth), (totals.get(keyOf(truth)) ?? 0) + members.length);

  const shown = cells.filter(({ truth, predicted }) => places.has(keyOf(truth)) && places.has(keyOf(predicted)));
  const marks = shown.slice(0, MOST_CELLS).map((cell) => {
    const { truth, predicted, members } = cell;
    const [x, y] = [predicted, truth].map((category) => at(places.get(keyOf(category)) ?? 0));
    const total = totals.get(keyOf(truth)) ?? 1;
    // The square root lets a small share of a row be seen. A close-up stays pale, so that its count can be read.
    const strength = 0.1 + (closeUp ? 0.4 : 0.9) * Math.sqrt(members.length / total);
    const side = Math.max(at(1), SMALLEST_MARK);
    const title = `${members.length} of ${total} ${leaf(truth)} went to ${leaf(predicted)}`;
    const count = html`<text class="count" x="${x + side / 2}" y="${y + side / 2 + 4}">${members.length}</text>`;
    return html`<rect class="${isMistake(cell) ? "bad" : "good"}" x="${x}" y="${y}" width="${side}" height="${side}" opacity="${strength.toFixed(2)}"><title>${title}</title></rect>${closeUp ? count : ""}`;
  });

  const branches = [...categories.keys()].filter(
    (place) => categories[place].names[0] !== categories[place - 1]?.names[0],
  );
  const ruled = closeUp ? [...categories.keys()] : branches.length <= MOST_BRANCHES ? branches : [0];
  const grid = [...ruled, categories.length].map((place) => `M${at(place)} 0V${SIDE}M0 ${at(place)}H${SIDE}`);
  const numbers = categories.map(
    (_, place) =>
      html`<text x="${at(place + 0.5)}" y="-6">${place + 1}</text><text x="-10" y="${at(place + 0.5) + 4}">${place + 1}</text>`,
  );
  // Each branch is named over its columns, in as many letters as fit.
  const headings = branches.map((first, branch) => {
    const end = branches[branch + 1] ?? categories.length;
    const [top, fitting] = [categories[first].names[0], Math.floor(at(end - first) / LETTER_WIDTH)];
    const text = top.length > fitting ? `${top.slice(0, fitting - 1)}…` : top;
    return fitting < 4 ? "" : html`<text class="branch" x="${at((first + end) / 2)}" y="-5">${text}</text>`;
  });
  const box = SIDE + MARGIN + SMALLEST_MARK;
  return html`<svg class="matrix" viewBox="-${MARGIN} -${MARGIN} ${box} ${box}" role="img" aria-label="Confusion matrix: ${name}"><path class="grid" d="${grid.join("")}"/>${marks}${closeUp ? numbers : headings}</svg>`;
}

function leaf({ names }: Category): string {
  return `“${(names.at(-1) ?? "").slice(0, 60)}”`;
}
