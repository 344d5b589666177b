import { counted, number } from "../catalog/figures.ts";
import type { CatalogueInspection, Inspection } from "../tasks/inspect.ts";

const LONGEST_VALUE = 200;

/** The summary that `inspect` prints. */
export function describeInspection(inspection: Inspection): string[] {
  switch (inspection.kind) {
    case "catalogue":
      return describeCatalogue(inspection);
    case "photo": {
      const { kind: _kind, format: _format, ...metadata } = inspection;
      const lines = fields(metadata);
      return lines.length > 0 ? ["A photo.", ...lines] : ["A photo with no caption, keywords or other metadata."];
    }
    case "taxonomy": {
      const { format, categories, depth, standard, language, languages, first } = inspection;
      const heading = `A taxonomy (${format}) of ${counted(categories, "category", "categories")}.`;
      return [
        heading,
        ...fields({
          levels: depth,
          standard,
          language,
          languages: languages.length > 1 ? languages : [],
          first: first.path,
        }),
      ];
    }
    case "model": {
      const { method, signals, precision, learntFrom, categories, strongestWords, notes } = inspection;
      const words = strongestWords.map(({ category, words }) => `  ${oneLine(`${category}: ${words.join(", ")}`)}`);
      return [
        `A model of ${counted(categories, "category", "categories")}.`,
        ...fields({ method, signals, precision, ...learntFrom }),
        ...notes,
        ...(words.length > 0 ? ["The strongest words:", ...words] : []),
      ];
    }
  }
}

function describeCatalogue({
  format,
  rows,
  items,
  labelled,
  withPicture,
  columns,
  first,
  notes,
}: CatalogueInspection): string[] {
  const heading =
    `A catalogue (${format}) of ${counted(items, "item")} on ${counted(rows, "row")}: ` +
    `${number(labelled)} with a label, ${number(withPicture)} with a picture.`;
  const lines = [heading, ...notes, "The columns that are read:", ...fields(columns)];
  if (!first) return lines;
  const { id, title, description, image, labels, facts } = first;
  return [
    ...lines,
    "The first item:",
    ...fields({ id, title, description, image, labels: labels.join(" | "), ...facts }),
  ];
}

function fields(values: object): string[] {
  const filled = Object.entries(values)
    .map(([name, value]) => [name, oneLine([value ?? ""].flat().join(", "))])
    .filter(([, text]) => text !== "");
  const width = Math.max(...filled.map(([name]) => name.length));
  return filled.map(([name, text]) => `  ${name.padEnd(width)}  ${text}`);
}

/** Control characters in a file must not reach the terminal. */
function oneLine(text: string): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  return line.length > LONGEST_VALUE ? `${line.slice(0, LONGEST_VALUE)}…` : line;
}
