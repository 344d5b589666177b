import type { Taxonomy } from "../catalog/taxonomy.ts";
import { splitPaths } from "./layouts/paths.ts";

/** What a person meant by a `correct_category` cell. */
export type Answer =
  | { readonly kind: "blank" | "agrees" | "disagrees" | "unclear" }
  | { readonly kind: "labels"; readonly labels: readonly string[] };

const SHORT_ANSWERS = [
  ["blank", /^(|\?+|-+|–|—|#?n\/a|null|nan|skip(ped)?|unsure|not sure|unknown|don['’]?t know|tbd|todo)$/],
  ["agrees", /^(ok(ay)?|y(es)?|correct|right|same|true|=|sí|si|oui|ja|sim|✓|✔|☑|✅|👍)$/],
  ["disagrees", /^(no?|wrong|incorrect|false|none|non|nein|não|✗|✘|❌|👎)$/],
  // A cross ticks a box for some people and marks a mistake for others. So do 1 and 0, where they are not ids.
  ["unclear", /^(x|×|0|1)$/],
] as const;

/** A category of the taxonomy always means itself, even one that is called "Other", "None" or "1". */
export function readAnswer(cell: string, taxonomy?: Taxonomy): Answer {
  const text = cell.trim();
  if (text && taxonomy?.matches(text).length) return { kind: "labels", labels: [text] };
  const word = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(\.|!|\uFE0F){1,3}$/, "");
  const kind = SHORT_ANSWERS.find(([, pattern]) => pattern.test(word))?.[0];
  if (kind) return { kind };
  const labels = splitPaths(text, taxonomy).map((label) => tidy(label, taxonomy));
  return labels.some((label) => /[^>\s]/.test(label)) ? { kind: "labels", labels } : { kind: "blank" };
}

/** Drops a confidence pasted from `alternatives`, and reads other marks between levels where that names a category. */
function tidy(label: string, taxonomy: Taxonomy | undefined): string {
  const bare = label.replace(/ \([01][.,]\d\d\)$/, "");
  const spellings = [label, bare, bare.replace(/->|→|»|›/g, ">"), bare.replace(/[/\\]/g, ">"), bare.replace(/\.$/, "")];
  return spellings.find((spelling) => taxonomy?.matches(spelling).length) ?? bare;
}
