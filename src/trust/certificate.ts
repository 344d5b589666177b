import { counted, exactPercent, number } from "../catalog/figures.ts";

/** What an audit has shown. Plain data; counts are of items, and an item with variants counts once. */
export interface Certificate {
  /** At least this share of the accepted items, taken together, are right … */
  readonly precision: number;
  /** … in at least this share of audits. */
  readonly confidenceLevel: number;
  /** The items that the sample was drawn from, and the confidence that an accepted one had to reach. */
  readonly population: number;
  readonly cut: number;
  /** The sampled items that have an answer, and those of them whose guess was wrong. */
  readonly checked: number;
  readonly wrong: number;
  /** Sampled items with no answer that were drawn before one that has. They count as wrong. */
  readonly skipped: number;
  readonly accepted: number;
  /** Of the accepted items. */
  readonly atMostWrong: number;
  readonly lowestConfidence?: number;
  /** Further items that are sure of an ancestor. They and the accepted ones together have the precision. */
  readonly ancestors: number;
  /** `enough` once anything is accepted; otherwise why nothing is. */
  readonly outlook: "enough" | "needs-more-answers" | "too-few-items" | "model-too-weak";
  readonly next?: NextStep;
}

/** An estimate: with `rows` more answers, which complete a sample of `size`, about `accepted` items would be. */
export interface NextStep {
  readonly rows: number;
  readonly size: number;
  readonly accepted: number;
}

/** The certificate in plain words, a sentence or two at a time. */
export function describeCertificate(certificate: Certificate): string[] {
  const { precision, confidenceLevel, checked, wrong, skipped, accepted, ancestors, outlook, next } = certificate;
  const lines = [
    checked === 0
      ? "No row of the sample has an answer."
      : `A person checked ${counted(checked, "item")}, drawn at random from the ${number(certificate.population)} ` +
        `surest, and found ${wrong === 0 ? "none" : number(wrong)} wrong.`,
  ];
  if (skipped > 0)
    lines.push(`${counted(skipped, "skipped row")} had to count as wrong, as hard rows get skipped most.`);
  const promise = `at least ${exactPercent(precision)} of them are right, with ${exactPercent(confidenceLevel)} confidence`;
  if (accepted > 0) {
    lines.push(
      `Accepted without a look: ${counted(accepted, "item")}. Taken together, ${promise}. ` +
        "That is a promise about all of them, not about one item or one category.",
    );
  } else if (outlook === "too-few-items") {
    lines.push("Nothing is accepted: there are too few items for a sample to speak for the rest. Check them all.");
  } else if (outlook === "model-too-weak" && checked === 0) {
    lines.push("Nothing is accepted. Going by the confidences, the model needs more labels before an audit can pass.");
  } else if (outlook === "model-too-weak") {
    lines.push(
      `Nothing is accepted: the model is not good enough yet for ${exactPercent(precision)}, and more answers are ` +
        "unlikely to change that. Train again with these answers among the examples, then audit the new results.",
    );
  } else lines.push("Nothing is accepted yet.");
  if (ancestors > 0) {
    lines.push(
      `Safe in a broader category: ${counted(ancestors, accepted > 0 ? "more item" : "item")}. ` +
        `${accepted > 0 ? "Together with the accepted items" : "Taken together"}, ${promise}.`,
    );
  }
  if (next) lines.push(`Check ${counted(next.rows, "more row")} to accept about ${counted(next.accepted, "item")}.`);
  return lines;
}
