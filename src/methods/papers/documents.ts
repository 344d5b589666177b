import type { Category } from "../../catalog/taxonomy.ts";
import type { Example, TrainingSet } from "../method.ts";

function nameDocument({ index, path, definition, synonyms = [] }: Category): Example {
  return { item: { id: path, title: [path, ...synonyms].join(". "), description: definition }, categories: [index] };
}

/** The names of the categories that no example or page speaks for, as documents, so that they can be predicted. */
export function nameDocuments({ taxonomy, examples, pages }: TrainingSet): Example[] {
  const covered = new Set([...examples, ...pages].map(({ categories }) => categories[0]));
  return taxonomy.categories.filter(({ index }) => !covered.has(index)).map(nameDocument);
}
