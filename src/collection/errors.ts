import { InputError } from "../catalog/errors.ts";

export class NotFoundError extends InputError {}

/** What was asked no longer fits what is stored. */
export class ConflictError extends InputError {}

export class ThrottledError extends InputError {}

export function found<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new NotFoundError(`There is no such ${what}.`);
  return value;
}
