/** What spreadsheets and databases write for a missing value. */
export const MISSING = /^(#N\/A|#REF!|#VALUE!|#NAME\?|N\/A|NULL|null|NaN|nan|\\N|-)$/;

/** What shops and people write for "not sorted yet". Shopify's taxonomy lists it, but it is never a label. */
export const UNCATEGORISED =
  /^(Uncategori[sz]ed|Unassigned|Sin categor(izar|ía)|Unkategorisiert|Non classé|Senza categoria|TBD|\?+)$/i;
