import type { ReadOptions } from "../../formats/catalogue.ts";

export interface ImportInput {
  /** Absolute, or within the data folder. */
  readonly file: string;
  /** Read in place of the file, which only the machine that asked may have. */
  readonly copy?: string;
  readonly read?: Omit<ReadOptions, "taxonomy">;
  readonly source?: string;
  /** Withdraws the source's items that the file lacks. */
  readonly replace?: boolean;
  /** The file and its pictures were uploaded. */
  readonly upload?: boolean;
  /** Overrides the preference `sortOnArrival`. */
  readonly sort?: boolean;
  readonly newTaxonomy?: boolean;
}
