import { number, percent } from "../../catalog/figures.ts";
import { chart } from "../chart.ts";
import type { ReportInput } from "../input.ts";
import { html, quoted, type Section, table } from "../markup.ts";

const PLOTTED = 150;
const LISTED = 10;

/** Kannan et al., figure 1. */
export function vocabularySection({ words }: ReportInput): Section | undefined {
  if (words.examples.length === 0 || words.test.length === 0) return undefined;
  const [inExamples, inTest] = [new Map(words.examples), new Map(words.test)];
  const common = new Set([...words.examples.slice(0, PLOTTED), ...words.test.slice(0, PLOTTED)].map(([word]) => word));
  const rows = [...common]
    .map((word) => ({ word, examples: inExamples.get(word) ?? 0, test: inTest.get(word) ?? 0 }))
    .sort((a, b) => b.examples - a.examples);
  const highest = Math.max(words.examples[0][1], words.test[0][1]);
  const figure = chart(
    "How often the commonest words appear",
    { label: "Words, commonest among the examples first", to: 50 * Math.ceil(rows.length / 50), format: number },
    { label: "Share of items", to: Math.ceil(highest * 20) / 20 },
    [
      { name: "Examples", points: rows.map(({ examples }, place) => [place + 1, examples]) },
      { name: "Test items", shape: "spikes", points: rows.map(({ test }, place) => [place + 1, test]) },
    ],
  );
  // Square roots put a rare word that became common above a common word that wobbled.
  const change = ({ examples, test }: (typeof rows)[number]): number => Math.abs(Math.sqrt(examples) - Math.sqrt(test));
  const changed = rows
    .toSorted((a, b) => change(b) - change(a))
    .slice(0, LISTED)
    .map(({ word, examples, test }) => [
      quoted(word, 40),
      examples > 0 ? percent(examples) : "rare or never",
      percent(test),
    ]);
  return {
    id: "vocabulary",
    name: "Vocabulary",
    heading: "Whether the items are worded like the examples",
    body: html`<p>When they are, the spikes follow the line. A spike far above it is a word that the examples hardly taught; learning from the items themselves helps most then.</p>
<div class="columns">${figure}${table("Words", ["Words that differ most", "Examples", "Test items"], changed)}</div>`,
  };
}
