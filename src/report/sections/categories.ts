import { number, percent } from "../../catalog/figures.ts";
import type { CategoryScore, Evaluation } from "../../trust/evaluation.ts";
import { categoryName, html, longTable, meter, type Section, table } from "../markup.ts";

export function categoriesSection(evaluation: Evaluation): Section {
  const { categories, levels, items } = evaluation;
  const mistakes = (score: CategoryScore): number => score.items + score.predicted - 2 * score.right;
  const header = ["Items", "Precision", "Recall", "F1"];
  const overall = table(
    "Averages",
    ["Average", ...header],
    [
      [
        "Every item counts the same (micro)",
        number(items),
        percent(evaluation.microPrecision),
        percent(evaluation.microRecall),
        meter(evaluation.microF1),
      ],
      [
        "Every category counts the same (macro)",
        number(items),
        percent(evaluation.macroPrecision),
        percent(evaluation.macroRecall),
        meter(evaluation.macroF1),
      ],
    ],
  );
  const byLevel = table(
    "Levels",
    ["Level of the taxonomy", "Categories", "Micro F1", "Macro F1", "Right"],
    levels.map((score) => [
      score.level === 1 ? "Top level" : `Down to level ${score.level}`,
      number(score.categories),
      percent(score.microF1),
      percent(score.macroF1),
      meter(score.accuracy),
    ]),
  );
  const each = longTable(
    "Categories",
    ["Category", ...header],
    categories.toSorted((a, b) => mistakes(b) - mistakes(a)),
    (score) => [
      categoryName(score.category),
      number(score.items),
      score.predicted > 0 ? percent(score.precision) : "–",
      score.items > 0 ? percent(score.recall) : "–",
      meter(score.f1),
    ],
  );
  return {
    id: "categories",
    name: "Categories",
    heading: "Where it does well, and where badly",
    body: html`<p><b>Precision</b> is how much of what was put in a category belongs there. <b>Recall</b> is how much of what belongs there was found. <b>F1</b> blends the two.</p>
${overall}${levels.length > 1 ? html`<h3>By level</h3>${byLevel}` : ""}
<h3>By category, those with most mistakes first</h3>${each}`,
  };
}
