import { InputError } from "../catalog/errors.ts";

export class NotFoundError extends InputError {}

/** What was asked no longer fits what is stored. */
export class ConflictError extends InputError {}

export class ThrottledError extends InputError {}

/** The database cannot be reached just now. It is no fault of a job or an item, and may be tried again. */
export class OutageError extends Error {}

export function found<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new NotFoundError(`There is no such ${what}.`);
  return value;
}
