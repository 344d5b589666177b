import { stemmer as dutch } from "@orama/stemmers/dutch";
import { stemmer as english } from "@orama/stemmers/english";
import { stemmer as french } from "@orama/stemmers/french";
import { stemmer as german } from "@orama/stemmers/german";
import { stemmer as italian } from "@orama/stemmers/italian";
import { stemmer as portuguese } from "@orama/stemmers/portuguese";
import { stemmer as spanish } from "@orama/stemmers/spanish";

/** All words are folded: lower case, without accents. */
export interface Language {
  readonly stem: (word: string) => string;
  /** Words that a search need not match. */
  readonly functionWords: ReadonlySet<string>;
  /** Function words that the other languages lack, whose frequency tells whether a collection uses this one. */
  readonly markers: readonly string[];
  /** Forms that share no stem, in both directions. */
  readonly irregular: ReadonlyMap<string, string>;
}

function language(stem: Language["stem"], markers: string, others: string, irregular = ""): Language {
  const pairs = irregular.match(/\S+/g)?.map((pair) => pair.split("/") as [string, string]) ?? [];
  return {
    stem,
    markers: markers.split(" "),
    functionWords: new Set(`${markers} ${others}`.split(" ")),
    irregular: new Map([...pairs, ...pairs.map(([one, many]) => [many, one] as const)]),
  };
}

export const ENGLISH = language(
  (word) => (word === "news" ? word : english(word)),
  "the of and with for at from",
  "a an in on to by is are was were be it its as or that this these there some his her their s into has have",
  `man/men woman/women child/children person/people foot/feet tooth/teeth goose/geese mouse/mice ox/oxen bus/buses
   knife/knives leaf/leaves shelf/shelves wife/wives calf/calves wolf/wolves loaf/loaves scarf/scarves sky/skies`,
);

const SPANISH = language(
  // The stemmer knows "-ión" only by its accent, and parts "luz" from "luces".
  (word) => spanish(word.replace(/ion$/, "iones")).replace(/z$/, "c"),
  "el los las y con del",
  "de la en un una unos unas a al para por que se su sus es o lo",
);

export const LANGUAGES: readonly Language[] = [
  ENGLISH,
  SPANISH,
  language(french, "les et avec du pour dans au", "le la de des un une en a l d sur aux"),
  language(german, "der und mit fur von das im", "die den dem des ein eine einer in auf am zu aus"),
  language(italian, "il di della gli nel", "la le lo i un una e con per del a in da"),
  language(portuguese, "em com uma dos ao", "o a os as de do da das e um no na para por"),
  language(dutch, "het een voor op", "de van en met in te aan"),
];
