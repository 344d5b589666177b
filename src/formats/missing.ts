/** What spreadsheets and databases write for a missing value. */
export const MISSING = /^(#N\/A|#REF!|#VALUE!|#NAME\?|N\/A|NULL|null|NaN|nan|\\N|-)$/;
