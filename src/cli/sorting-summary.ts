import { counted, exactPercent, listed, number, percent } from "../catalog/figures.ts";
import { SIGNALS } from "../catalog/item.ts";
import type { ClassifySummary } from "../tasks/classify.ts";
import type { ModelSummary } from "../tasks/train.ts";

export function describeModel({ learntFrom, categories, estimatedAccuracy }: ModelSummary): string[] {
  const { examples, pages } = learntFrom;
  const sources = [examples > 0 && counted(examples, "example"), pages > 0 && counted(pages, "page")].filter(
    (source) => source !== false,
  );
  return [
    `The model learnt ${number(categories)} categories from ${sources.length > 0 ? listed(sources) : "their names"}.`,
    estimatedAccuracy === null
      ? "With too few labels to test it on, its accuracy is unknown and nothing is suggested. The confidences still rank the rows."
      : `Estimated accuracy: ${percent(estimatedAccuracy)}, on examples that it had not seen.`,
  ];
}

export function describeSorting(summary: ClassifySummary, output: string | undefined): string[] {
  const { items, format, columns, statuses, reviewReasons, signals, model, unreadPictures } = summary;
  const read = Object.entries(columns).map(([role, name]) => (name === role ? role : `${role} from "${name}"`));
  const reasons = Object.entries(reviewReasons).flatMap(([reason, count]) =>
    count ? `${number(count)} ${reason}` : [],
  );
  const status = (name: keyof typeof statuses, meaning: string): string =>
    `  ${name.padEnd(10)}${number(statuses[name]).padStart(number(items).length)}  ${meaning}`.trimEnd();
  const used = SIGNALS.filter((signal) => signals[signal] > 0).map((signal) => `${signal} ${number(signals[signal])}`);
  return [
    // A folder's columns are Shelfmark's own, and always the same.
    format === "photos"
      ? `Read ${counted(items, "photo")}.`
      : `Read ${counted(items, "item")} (${format}: ${read.join(", ")}).`,
    ...describeModel(model),
    ...summary.notes,
    ...(summary.shifted
      ? [
          "These items differ much from the examples, so the estimate and the suggestions may be too hopeful. " +
            "Label some of them (--to-label 100), and train with them and --unlabelled.",
        ]
      : []),
    ...(unreadPictures.count > 0
      ? [`${counted(unreadPictures.count, "picture")} could not be read, so the text decided:`]
      : []),
    ...unreadPictures.first.map(({ row, picture, problem }) => `  row ${row}, ${picture}: ${problem}`),
    ...summary.missingCategories.map(
      ({ words, items: count, titles }) =>
        `A category may be missing: ${number(count)} unfamiliar items speak of "${words.join(" ")}", such as "${titles[0]}".`,
    ),
    "",
    status("kept", "a person gave the category"),
    ...(statuses.accepted > 0 ? [status("accepted", "covered by an earlier audit")] : []),
    status("suggested", `estimated to be at least ${exactPercent(model.precision)} right`),
    status("review", reasons.join(", ")),
    ...(used.length > 0 ? [`Items read by each signal: ${used.join(", ")}.`] : []),
    "",
    ...(output ? [`Wrote ${output}.`] : []),
    nextStep(summary),
  ];
}

function nextStep({ statuses, toLabel, worthAuditing }: ClassifySummary): string {
  if (toLabel?.rows) {
    return `Next: fill in correct_category for the ${counted(toLabel.rows, "row")} of ${toLabel.file}, and give it to --examples.`;
  }
  if (statuses.suggested + statuses.review === 0)
    return "Every item has its category. --ignore-labels sorts them afresh.";
  // Fewer are hardly more work to check than a sample of them.
  if (worthAuditing && statuses.suggested > 200 && statuses.suggested >= statuses.review) {
    return 'Next: "shelfmark audit" on the sorted file shows how many can be published unseen.';
  }
  return statuses.review > 200
    ? "Next: add --to-label 100 to get the rows whose labels would teach the model most."
    : "Next: look over the rows in review. --explain says why each got its category.";
}
