import { z } from "zod";

export type Role = "admin" | "staff" | "customer";

export const ADMIN = ["admin"] as const;
export const STAFF = ["admin", "staff"] as const;
export const SIGNED_IN = ["admin", "staff", "customer"] as const;

/** One route. It yields the OpenAPI entry, the checks on a request, and the types of its handler and of the app. */
export interface Contract {
  readonly summary: string;
  readonly roles: "anyone" | readonly Role[];
  readonly params?: z.ZodObject;
  readonly query?: z.ZodObject;
  /** JSON. */
  readonly body?: z.ZodType;
  /** The body is a file of at most this many bytes. */
  readonly upload?: number;
  /** A JSON value, or the media type of anything else. With none, the answer is 204. */
  readonly response?: z.ZodType | string;
}

/** By method and path, such as `GET /api/items/{key}`. */
export type Contracts = Readonly<Record<string, Contract>>;

type Part<Name extends string, Value> = object extends Value ? { [N in Name]?: Value } : { [N in Name]: Value };

/** What a client gives and gets on each route. */
export type RoutesOf<All extends Contracts> = {
  [Name in keyof All]: {
    input: (All[Name] extends { params: infer S } ? { params: z.input<S> } : object) &
      (All[Name] extends { query: infer S } ? Part<"query", z.input<S>> : object) &
      (All[Name] extends { body: infer S } ? { body: z.input<S> } : object) &
      (All[Name] extends { upload: number } ? { body: Blob } : object);
    output: All[Name] extends { response: z.ZodType } ? z.output<All[Name]["response"]> : null;
  };
};

export const key = z.int().positive();
/** A whole number in a path or a query. */
export const numeral = z.coerce.number<number>().int().min(0);
export const byKey = z.object({ key: numeral });
export const time = z.number().describe("Milliseconds since 1970.");

/** Text that every database can store. */
export function text(longest: number, shortest = 0): z.ZodString {
  return z
    .string()
    .trim()
    .min(shortest)
    .max(longest)
    .regex(/^[^\0]*$/, "must not hold a NUL character");
}
