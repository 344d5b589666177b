import { InputError, type Place } from "../../catalog/errors.ts";
import { LIMITS } from "../limits.ts";

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function replaceNumbers(json: string, replace: (number: string) => string): string {
  return json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|(-?\d[\d.eE+-]*)/g, (token, number) =>
    number ? replace(number) : token,
  );
}

export function nestedText(value: object, place: Place): string {
  const tooDeep = (inner: unknown, depth: number): boolean =>
    typeof inner === "object" &&
    inner !== null &&
    (depth > LIMITS.nesting || Object.values(inner).some((next) => tooDeep(next, depth + 1)));
  if (tooDeep(value, 2)) throw new InputError(`values are nested over ${LIMITS.nesting} levels deep.`, place);
  return JSON.stringify(value);
}
