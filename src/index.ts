export { InputError } from "./catalog/errors.ts";
export type { Item, Signal } from "./catalog/item.ts";
export type { Candidate, Result, Status } from "./catalog/result.ts";
export { type Category, Taxonomy } from "./catalog/taxonomy.ts";
export type { Catalogue, CatalogueItem, ReadOptions } from "./formats/catalogue.ts";
export { openCatalogue, readItems } from "./formats/open-catalogue.ts";
export type { Source } from "./formats/source.ts";
export type { Progress, RuntimeOptions } from "./io/runtime.ts";
export { type Inspection, type InspectOptions, inspect } from "./tasks/inspect.ts";
