export { InputError } from "./catalog/errors.ts";
export type { Item, Signal } from "./catalog/item.ts";
export type { Candidate, Result, Status } from "./catalog/result.ts";
export { type Category, Taxonomy } from "./catalog/taxonomy.ts";
export type { Progress, RuntimeOptions } from "./io/runtime.ts";
