import { counted, number, percent } from "../../catalog/figures.ts";
import type { Category } from "../../catalog/taxonomy.ts";
import { type ConfusionCell, confusionCells, isMistake } from "../../trust/confusion.ts";
import { isRight, keyOf, type Outcome } from "../../trust/outcome.ts";
import type { ReportInput } from "../input.ts";
import { categoryName, html, type Markup, type Section } from "../markup.ts";
import { matrix } from "../matrix.ts";

const CLOSE_UP = 12;
const OVERVIEW = 200;

/** Kannan et al., figure 11. */
export function matricesSection({ contrasts, signals, outcomes: all }: ReportInput): Section | undefined {
  const { words, text, picture, outcomes, items } = contrasts;
  const ways: [string, readonly Outcome[] | undefined][] = [
    words ? ["Words alone", words] : ["Text alone", text],
    ["Picture alone", picture],
    [signals.length > 1 ? "All signals together" : `By ${signals[0]}`, outcomes],
  ];
  const views = ways.flatMap(([name, list]) =>
    list ? [{ name, cells: confusionCells(list), accuracy: list.filter(isRight).length / list.length }] : [],
  );
  const ranked = mostConfused(views.flatMap(({ cells }) => cells));
  if (ranked.length === 0) return undefined;
  const inOrder = (count: number): Category[] => ranked.slice(0, count).sort((a, b) => (a.path < b.path ? -1 : 1));
  const row = (categories: readonly Category[]): Markup =>
    html`<div class="columns">${views.map(
      ({ name, cells, accuracy }) =>
        html`<figure><figcaption>${name} <span class="quiet">${percent(accuracy)} right</span></figcaption>${matrix(name, categories, cells, categories.length <= CLOSE_UP)}</figure>`,
    )}</div>`;
  const close = inOrder(CLOSE_UP);
  const larger = ranked.length > CLOSE_UP;
  const overview = html`<h3>${ranked.length > OVERVIEW ? `The ${OVERVIEW} most confused of ${number(ranked.length)}` : `All ${ranked.length}`} categories</h3>
<p>Lines part the branches of the taxonomy, so a mark outside the boxes on the diagonal is an item in the wrong branch. Point at a mark for its categories.</p>${row(inOrder(OVERVIEW))}`;
  return {
    id: "confusion",
    name: "Confusion",
    heading: views.length > 1 ? "What each signal confuses" : "What the model confuses",
    body: html`<p>A row is the true category and a column is the guess. <span class="good">Green</span>, on the diagonal, is right; <span class="bad">red</span> is a mistake.${picture ? " Where words and pictures make different mistakes, each can mend the other’s." : ""}${items.length < all.length ? ` From here on, the page rests on ${counted(items.length, "item")} spread evenly over the test.` : ""}</p>
${larger ? html`<h3>The ${CLOSE_UP} most confused categories</h3>` : ""}${row(close)}
<ol class="key">${close.map(({ path }) => html`<li>${categoryName(path)}</li>`)}</ol>${larger ? overview : ""}`,
  };
}

/** Both sides of the commonest mistakes, so that those mistakes show even when few categories do. */
function mostConfused(cells: readonly ConfusionCell[]): Category[] {
  const ranked = cells.toSorted((a, b) => +isMistake(b) - +isMistake(a) || b.members.length - a.members.length);
  const sides = ranked.flatMap(({ truth, predicted }) => [truth, predicted]);
  return [...new Map(sides.map((category) => [keyOf(category), category])).values()];
}
