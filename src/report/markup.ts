import { html } from "hono/html";
import { number, percent } from "../catalog/figures.ts";

export { html };

/** Made only by the `html` tag, which escapes every value that is not itself markup. */
export type Markup = ReturnType<typeof html>;

export interface Section {
  readonly id: string;
  /** Its word in the table of contents. */
  readonly name: string;
  readonly heading: string;
  readonly body: Markup;
}

export type Cell = Markup | string;

const SHOWN_ROWS = 12;
const MOST_ROWS = 500;

/** Users' text, cut to a length that a page can hold, and isolated so that right-to-left text leaves its line alone. */
export function quoted(text: string, longest = 140): Markup {
  return html`<bdi>${text.length > longest ? `${text.slice(0, longest)}…` : text}</bdi>`;
}

/** A path with its last name stressed. */
export function categoryName(path: string): Markup {
  const leaf = path.lastIndexOf(" > ") + 3;
  if (leaf < 3) return quoted(path);
  return html`<span class="quiet">${quoted(path.slice(0, leaf).replaceAll(" > ", " › "))}</span>${quoted(path.slice(leaf))}`;
}

export function meter(share: number): Markup {
  return html`<span class="meter"><svg aria-hidden="true"><rect class="track" width="100%" height="100%"/><rect class="series-0" width="${percent(share)}" height="100%"/></svg>${percent(share)}</span>`;
}

/** The first cell of a row is its name. */
export function table(label: string, header: readonly string[], rows: readonly (readonly Cell[])[]): Markup {
  const body = rows.map(
    ([name, ...cells]) => html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`,
  );
  return html`<div class="scroll" role="group" aria-label="${label}" tabindex="0"><table><thead><tr>${header.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead><tbody>${body}</tbody></table></div>`;
}

/** Shows the first rows, folds the next away, and leaves out the rest. */
export function longTable<Row>(
  label: string,
  header: readonly string[],
  rows: readonly Row[],
  cells: (row: Row) => readonly Cell[],
): Markup {
  const folded = rows.slice(SHOWN_ROWS, MOST_ROWS);
  const first = table(label, header, rows.slice(0, SHOWN_ROWS).map(cells));
  if (folded.length === 0) return first;
  const left =
    rows.length > MOST_ROWS ? html`<p class="quiet">${number(rows.length - MOST_ROWS)} more are left out.</p>` : "";
  return html`${first}<details><summary>Show ${number(folded.length)} more</summary>${table(`${label}, continued`, header, folded.map(cells))}${left}</details>`;
}
