import { InputError } from "../../catalog/errors.ts";
import { type CategoryEntry, joinPath, splitPath } from "../../catalog/taxonomy.ts";
import { inLanguage, inLanguageOrEnglish, languagesOf, type Text } from "./language.ts";
import type { TaxonomyFile, TaxonomyFormat } from "./taxonomy-file.ts";

const MAX_LEVELS = 64;

/** A category as a vocabulary gives it: a name in each language, and links to its parents. */
export interface Concept {
  readonly id?: string;
  /** Each is one name, or a path from the concept's parent down. */
  readonly names: readonly Text[];
  readonly parents: Concept[];
  readonly definitions?: readonly Text[];
  readonly synonyms?: readonly Text[];
  readonly aliases?: readonly string[];
  readonly retired?: boolean;
}

interface TreeOptions {
  readonly file: string;
  readonly format: TaxonomyFormat;
  /** Whether `>` in a name separates levels. Elsewhere it is part of the name, as in "Screens > 40 inches". */
  readonly namesArePaths?: boolean;
}

export function conceptTree(concepts: readonly Concept[], options: TreeOptions): TaxonomyFile {
  return {
    format: options.format,
    languages: languagesOf(concepts.flatMap(({ names }) => names)),
    entries: (language) => listEntries(concepts, language, options),
  };
}

function listEntries(
  concepts: readonly Concept[],
  language: string | undefined,
  options: TreeOptions,
): CategoryEntry[] {
  // A retired concept adds no level, so its living children move up.
  const ownNames = ({ names, retired }: Concept): string[] => {
    const name = retired ? "" : (inLanguageOrEnglish(names, language) ?? names[0]?.value ?? "");
    return splitPath(options.namesArePaths ? name : name.replaceAll(">", "›"));
  };
  const paths = new Map<Concept, string[]>();
  for (const [concept, parent] of spanningTree(concepts)) {
    const names = [...((parent && paths.get(parent)) ?? []), ...ownNames(concept)];
    if (names.length > MAX_LEVELS) throw new InputError(`it has more than ${MAX_LEVELS} levels.`, options);
    paths.set(concept, names);
  }
  return concepts.flatMap((concept) => {
    const own = ownNames(concept);
    if (own.length === 0) return [];
    const names = paths.get(concept) ?? own;
    const otherPaths = concept.parents
      .map((parent) => joinPath([...(paths.get(parent) ?? []), ...own]))
      .filter((path) => path !== joinPath(names) && path.includes(">"));
    // The name in another region's spelling ("soccer" beside "football") is a synonym.
    const spellings = options.namesArePaths ? [] : inLanguage(concept.names, language);
    const synonyms = [...new Set([...spellings, ...inLanguage(concept.synonyms ?? [], language)])];
    return {
      id: concept.id,
      names,
      definition: inLanguageOrEnglish(concept.definitions ?? [], language),
      synonyms: synonyms.filter((synonym) => splitPath(synonym.replaceAll(">", "›"))[0] !== names.at(-1)),
      aliases: [...(concept.aliases ?? []), ...otherPaths],
    };
  });
}

/** One parent for each concept, parents first. Breadth first, so it is the parent nearest the top. */
function spanningTree(concepts: readonly Concept[]): Map<Concept, Concept | undefined> {
  const children = new Map(concepts.map((concept) => [concept, [] as Concept[]]));
  for (const concept of concepts) for (const parent of concept.parents) children.get(parent)?.push(concept);
  const tree = new Map<Concept, Concept | undefined>();
  const grow = (queue: Concept[]): void => {
    for (const root of queue) tree.set(root, undefined);
    for (const parent of queue) {
      for (const child of children.get(parent) ?? []) {
        if (tree.has(child)) continue;
        tree.set(child, parent);
        queue.push(child);
      }
    }
  };
  grow(concepts.filter(({ parents }) => parents.length === 0));
  for (const concept of concepts) if (!tree.has(concept)) grow([cycleAbove(concept)]);
  return tree;
}

/** Going up from a concept that no top concept reaches must end in a cycle. Its entry becomes a top concept. */
function cycleAbove(start: Concept): Concept {
  const seen = new Set<Concept>();
  let concept = start;
  for (; !seen.has(concept); concept = concept.parents[0]) seen.add(concept);
  return concept;
}

/** Links the rows of an outline, in which a row's parent is the nearest earlier row of a higher level. */
export function linkOutline(rows: readonly { level: number; concept: Concept }[]): Concept[] {
  const open: { level: number; concept: Concept }[] = [];
  return rows.map((row) => {
    while (open.length > 0 && open[open.length - 1].level >= row.level) open.pop();
    if (open.length > 0) row.concept.parents.push(open[open.length - 1].concept);
    open.push(row);
    return row.concept;
  });
}
