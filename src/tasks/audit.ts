import { InputError } from "../catalog/errors.ts";
import { number } from "../catalog/figures.ts";
import { findResultColumns } from "../formats/sorted.ts";
import { outputFormat } from "../formats/tables/table-writer.ts";
import { refuseOverwrite } from "../io/atomic-file.ts";
import { LARGEST_AUDIT } from "../trust/audit-design.ts";
import { nextStep } from "../trust/audit-outlook.ts";
import { DEFAULT_PRECISION } from "../trust/threshold.ts";
import { type AuditKey, parseTicket, printTicket } from "./audit-ticket.ts";
import { type AuditedFile, openSortedFile, planFileAudit, type SortedFileOptions } from "./audited-file.ts";
import { earlierSheet, type Question, writeQuestions } from "./question-sheet.ts";

export interface AuditOptions extends SortedFileOptions {
  /** Its extension picks the format. Absent, CSV goes to standard output. Answers already in it are carried over. */
  readonly output?: string;
  /** How many items to draw. A larger size extends the same audit. Defaults to the aim. */
  readonly size?: number;
  /** Another seed is another audit, with a risk of its own. */
  readonly seed?: number;
  readonly precision?: number;
  /** The number of answers at which the test is sharpest. Choose it before any answer. */
  readonly aim?: number;
}

export interface AuditSummary extends AuditKey {
  /** The items in the sample, and those of them that already have an answer. */
  readonly size: number;
  readonly answered: number;
  /** The items that it was drawn from, and the confidence that an accepted one has to reach. */
  readonly population: number;
  readonly cut: number;
  /** What the confidences lead one to expect; absent when no audit of a sensible size is likely to accept anything. */
  readonly likely?: { readonly size: number; readonly accepted: number };
  readonly notes: readonly string[];
}

/** Draws a random sample of a sorted file's surest guesses, for a person to check. */
export async function audit(sorted: string, options: AuditOptions = {}): Promise<AuditSummary> {
  const { output } = options;
  checkAuditOptions(options);
  outputFormat(output);
  refuseOverwrite(output, [sorted]);
  const earlier = (await earlierSheet(output, options.encoding)).filter(({ answer }) => answer);
  const file = await planOrResume(sorted, options, parseTicket(earlier[0]?.ticket ?? ""));
  const { key, design, members } = file;
  if (design.population === 0) {
    throw new InputError("there is nothing to audit: every row is kept, accepted, empty or unfamiliar.", {
      file: sorted,
    });
  }

  const answers = new Map(earlier.map(({ ticket, answer }) => [ticket, answer]));
  const answerTo = (draw: number): string | undefined => answers.get(printTicket({ ...key, draw }));
  const carried = earlier.map(({ ticket }) => parseTicket(ticket)?.draw ?? -1).filter(answerTo);
  const ranks = file.draw(Math.max(options.size ?? design.aim, ...carried.map((draw) => draw + 1)));
  const draws = new Map(ranks.map((rank, draw) => [members[rank].position, draw]));
  const questions = new Array<Question>(ranks.length);
  const { catalogue, batches } = await openSortedFile(sorted, options);
  for await (const { items, results, start } of batches("Drawing the sample")) {
    items.forEach((item, at) => {
      const draw = draws.get(start + at);
      if (draw === undefined) return;
      questions[draw] = { item, result: results[at], ticket: printTicket({ ...key, draw }), answer: answerTo(draw) };
    });
  }
  const notes = await writeQuestions(output, catalogue, questions, { encoding: options.encoding });
  if (findResultColumns(catalogue.header).has("safe_category")) {
    notes.push(`${sorted} has been certified, so this is a new audit of what is left, with a 5% risk of its own.`);
  }
  const likely = nextStep(design, members, [], 0);
  return {
    ...key,
    size: ranks.length,
    answered: carried.length,
    population: design.population,
    cut: design.cut,
    likely: likely && { size: likely.size, accepted: likely.accepted },
    notes,
  };
}

export function checkAuditOptions({ size, aim, seed, precision }: AuditOptions): void {
  if (![size, aim].every((count = 1) => Number.isInteger(count) && count >= 1 && count <= LARGEST_AUDIT)) {
    throw new InputError(`--size and --aim take a whole number from 1 to ${number(LARGEST_AUDIT)}.`);
  }
  if (seed !== undefined && !(Number.isSafeInteger(seed) && seed >= 0)) {
    throw new InputError("--seed takes a whole number of at most 15 digits.");
  }
  if (precision !== undefined && !(precision >= 0.01 && precision < 1)) {
    throw new InputError("--precision takes a number between 0.01 and 1, such as 0.95.");
  }
}

/** A sample of this file that has answers goes on with its own settings, unless others are asked for. */
async function planOrResume(sorted: string, options: AuditOptions, earlier?: AuditKey): Promise<AuditedFile> {
  const settings = ["seed", "precision", "aim"] as const;
  if (earlier && settings.every((name) => (options[name] ?? earlier[name]) === earlier[name])) {
    const resumed = await planFileAudit(sorted, earlier, options);
    if (resumed.key.fingerprint === earlier.fingerprint) return resumed;
  }
  const { seed = 0, precision = DEFAULT_PRECISION, aim } = options;
  return planFileAudit(sorted, { seed, precision, aim }, options);
}
