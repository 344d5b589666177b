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
  if (tooDeep(value, 2)) throw new InputError(`values are nested over ${LIMITS.nesting} levels deep.`, place);
  return JSON.stringify(value);
}

function tooDeep(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth > LIMITS.nesting || Object.values(value).some((inner) => tooDeep(inner, depth + 1));
}
