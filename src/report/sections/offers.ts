import { counted, number } from "../../catalog/figures.ts";
import { spread } from "../../learn/sample.ts";
import { type ConfusionCell, confusionCells, isMistake } from "../../trust/confusion.ts";
import { isRight, keyOf, type Outcome } from "../../trust/outcome.ts";
import type { ReportInput } from "../input.ts";
import { categoryName, html, type Markup, quoted, type Section } from "../markup.ts";

const PAIRS = 6;
const EXAMPLES_OF_PAIR = 3;
const CORRECTIONS = 6;

export async function pairsSection(input: ReportInput): Promise<Section | undefined> {
  const { outcomes } = input.contrasts;
  const pairs = new Map<string, ConfusionCell>();
  for (const cell of confusionCells(outcomes).filter(isMistake)) {
    const key = JSON.stringify([keyOf(cell.truth), keyOf(cell.predicted)].sort());
    const other = pairs.get(key);
    pairs.set(key, other ? { ...other, members: [...other.members, ...cell.members] } : cell);
  }
  if (pairs.size === 0) return undefined;
  const worst = [...pairs.values()].sort((a, b) => b.members.length - a.members.length).slice(0, PAIRS);
  const blocks = await Promise.all(
    worst.map(
      async ({ truth, predicted, members }) =>
        html`<h3>${categoryName(truth.path)} ↔ ${categoryName(predicted.path)} <small class="quiet">${counted(members.length, "mistake")}</small></h3>${await offers(input, spread(members, EXAMPLES_OF_PAIR), outcomes)}`,
    ),
  );
  return {
    id: "pairs",
    name: "Confused pairs",
    heading: "The categories that it mixes up most",
    body: html`<p>✓ is the true category and ✗ the guess. More examples of these help most. If people cannot tell two of them apart either, the categories overlap.</p>${blocks}`,
  };
}

/** Kannan et al., figures 9 and 10. */
export async function correctionsSection(input: ReportInput): Promise<Section | undefined> {
  const { outcomes, text, baseline } = input.contrasts;
  if (!text && !baseline) return undefined;
  const block = async (heading: string, without: string, before?: readonly Outcome[]): Promise<Markup | string> => {
    if (!before) return "";
    const changed = [...outcomes.keys()].filter((at) => isRight(outcomes[at]) !== isRight(before[at]));
    const mended = changed.filter((at) => isRight(outcomes[at]));
    return html`<h3>${heading}</h3><p>It corrected ${counted(mended.length, "item")} and spoiled ${number(changed.length - mended.length)}.${mended.length > 0 ? ` ✗ is the guess ${without}.` : ""}</p>${await offers(input, spread(mended, CORRECTIONS), before)}`;
  };
  return {
    id: "corrections",
    name: "Corrections",
    heading: "What was put right",
    body: html`${await block("By looking at the picture", "from the text alone", text)}${await block("By learning from unlabelled items (self-training)", "without it", baseline)}`,
  };
}

/** Items with their true category, and the wrong one that `guesses` gave them. */
async function offers(input: ReportInput, positions: readonly number[], guesses: readonly Outcome[]): Promise<Markup> {
  const cards = await Promise.all(
    positions.map(async (position) => {
      const { title, description, id, picture } = input.contrasts.items[position];
      const { truth, predicted } = guesses[position];
      const image = picture && (await input.thumbnail(picture));
      const [right, wrong = []] = [truth[0].names, predicted[0]?.names];
      const name = (names: readonly string[]): Markup =>
        quoted(names.slice(right.at(-1) === wrong.at(-1) ? -2 : -1).join(" › ") || "no guess");
      return html`<li>${image ? html`<img alt="" src="${image}">` : ""}<div><span>${quoted(title || description || id, 110)}</span><span class="good">✓ ${name(right)}</span><span class="bad">✗ ${name(wrong)}</span></div></li>`;
    }),
  );
  return html`<ul class="offers">${cards}</ul>`;
}
