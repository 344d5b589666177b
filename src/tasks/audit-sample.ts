import { describePlace, InputError, type Place } from "../catalog/errors.ts";
import { pathKey, type Taxonomy } from "../catalog/taxonomy.ts";
import { CORRECT_CATEGORY } from "../formats/sorted.ts";
import { keyOf } from "../trust/outcome.ts";
import { openReferee, type Ruling } from "./audit-answers.ts";
import { printKey, requireTicket, type Ticket } from "./audit-ticket.ts";
import type { AuditedFile } from "./audited-file.ts";
import { readSheet, type SheetRow, TICKET_COLUMN } from "./question-sheet.ts";

export interface SampleRow extends Pick<SheetRow, "guess" | "answer"> {
  readonly ticket: Ticket;
  readonly place: Place;
}

const NAMED_UNKNOWNS = 5;

/** The rows of one audit, which may be spread over several files. There is at least one. */
export async function readSample(files: readonly string[], encoding?: string): Promise<SampleRow[]> {
  const sample: SampleRow[] = [];
  for (const file of files) {
    const rows = await readSheet(file, encoding);
    if (!rows) {
      throw new InputError(`there is no column "${CORRECT_CATEGORY}". Give the file that "shelfmark audit" wrote.`, {
        file,
      });
    }
    if (!rows.some(({ ticket }) => ticket)) {
      throw new InputError(
        `no row has an "${TICKET_COLUMN}", so this is not a random sample. Give the file that "shelfmark audit" wrote.`,
        { file },
      );
    }
    for (const { row, ticket, guess, answer } of rows) {
      // Files that were joined end to end repeat their header.
      if (ticket === TICKET_COLUMN || !(ticket || answer)) continue;
      sample.push({ ticket: requireTicket(ticket, { file, row }), place: { file, row }, guess, answer });
    }
  }
  if (sample.length === 0) throw new InputError('Give the filled-in sample of "shelfmark audit" with --audit.');
  const stranger = sample.find(({ ticket }) => printKey(ticket) !== printKey(sample[0].ticket));
  if (!stranger) return sample;
  throw new InputError(
    `this row is from another audit than ${describePlace(sample[0].place)}, and two draws cannot be pooled. ` +
      'To add rows, run "shelfmark audit" again with the same options and a larger --size.',
    stranger.place,
  );
}

/** The ranks drawn up to the sample's last row, each with what the person made of its guess. */
export function ruleOnSample(
  sample: readonly SampleRow[],
  file: AuditedFile,
  taxonomy: Taxonomy | undefined,
): { draws: { rank: number; ruling?: Ruling }[]; notes: string[] } {
  const ranks = file.draw(sample.reduce((most, { ticket }) => Math.max(most, ticket.draw + 1), 0));
  const unknown: string[] = [];
  const referee = openReferee(file.categories, taxonomy, (message) => unknown.push(message));
  const rulings = new Map<number, Ruling & { place: Place }>();
  for (const { ticket, guess, answer, place } of sample) {
    const member = file.members[ranks[ticket.draw]];
    if (!member || (guess !== undefined && pathKey(guess) !== pathKey(member.category.path))) {
      throw new InputError(
        `this row's ticket is not that of its predicted_category. Write answers only in "${CORRECT_CATEGORY}", and ` +
          "when you sort the sheet, sort all its columns together.",
        place,
      );
    }
    const ruling = referee(answer, member, place);
    const earlier = rulings.get(ticket.draw);
    if (ruling && earlier && ruling.categories.map(keyOf).join() !== earlier.categories.map(keyOf).join()) {
      throw new InputError(`this item has another answer in ${describePlace(earlier.place)}. Keep one.`, place);
    }
    if (ruling) rulings.set(ticket.draw, { ...ruling, place });
  }
  const more = unknown.length - NAMED_UNKNOWNS;
  const notes = unknown.slice(0, NAMED_UNKNOWNS);
  if (more > 0) notes.push(`So do ${more} more answers. With --taxonomy, every answer is checked.`);
  return { draws: ranks.map((rank, draw) => ({ rank, ruling: rulings.get(draw) })), notes };
}
