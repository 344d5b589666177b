import { InputError, type Place } from "../catalog/errors.ts";
import { LARGEST_AUDIT } from "../trust/audit-design.ts";
import { TICKET_COLUMN } from "./question-sheet.ts";

/** With the sorted file, all that is needed to make an audit's draw again. */
export interface AuditKey {
  /** Of the sorted file's guesses. */
  readonly fingerprint: string;
  readonly seed: number;
  readonly precision: number;
  readonly aim: number;
}

/**
 * Every row of a sample carries its own, as text that no spreadsheet takes for a number or a date. So rows may be
 * sorted, deleted or split among people, and a spreadsheet may do what it likes to the ids.
 */
export interface Ticket extends AuditKey {
  /** The row's place in the draw, from 0. */
  readonly draw: number;
}

// "v1" names the way that audits are planned and drawn. Samples in users' hands need that way to stay as it is.
const FORMAT = /^n(\d+)_v1_([0-9a-f]{12})_s(\d+)_p(0\.\d+)_a(\d+)$/;

export function printKey({ fingerprint, seed, precision, aim }: AuditKey): string {
  return `v1_${fingerprint}_s${seed}_p${precision}_a${aim}`;
}

export function printTicket(ticket: Ticket): string {
  return `n${String(ticket.draw + 1).padStart(4, "0")}_${printKey(ticket)}`;
}

export function parseTicket(text: string): Ticket | undefined {
  const [, draw, fingerprint, seed, precision, aim] = FORMAT.exec(text.toLowerCase()) ?? [];
  if (![draw, aim].every((count) => Number(count) >= 1 && Number(count) <= LARGEST_AUDIT)) return undefined;
  return { draw: Number(draw) - 1, fingerprint, seed: Number(seed), precision: Number(precision), aim: Number(aim) };
}

export function requireTicket(text: string, place: Place): Ticket {
  const ticket = parseTicket(text);
  if (ticket) return ticket;
  throw new InputError(
    text
      ? `"${text}" is not a ticket that "shelfmark audit" wrote. Leave the column "${TICKET_COLUMN}" as it was.`
      : `this row has an answer but no "${TICKET_COLUMN}", so it was not drawn at random and cannot be part of an ` +
          'audit. To add rows, run "shelfmark audit" again with a larger --size.',
    place,
  );
}
