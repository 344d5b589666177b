import { InputError } from "../../catalog/errors.ts";
import { type Concept, conceptTree, linkOutline } from "./concept-tree.ts";
import type { TaxonomyFile } from "./taxonomy-file.ts";

const LEVELS = ["segment", "family", "class", "brick"];
const LEVEL_NOTE = /\(GPC (segment|family|class|brick)\)\s*$/i;

interface Node {
  readonly level: number;
  readonly concept: Concept;
}

/** GS1's own XML. A brick's attributes are not categories. */
export async function parseGpcXml(text: string, file: string): Promise<TaxonomyFile> {
  const { SaxesParser } = await import("saxes");
  const nodes: Node[] = [];
  let language = "";
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => {
    if (name === "schema") language = attributes.languageCode?.toLowerCase() ?? "";
    if (!LEVELS.includes(name)) return;
    const { level, concept } = node(name, [attributes.code, attributes.text, attributes.definition], language);
    nodes.push({ level, concept: { ...concept, retired: attributes.active === "false" } });
  });
  parser.on("error", ({ message }) => {
    throw new InputError(`it is not valid XML (${message})`, { file });
  });
  parser.write(text).close();
  return gpcFile(nodes, file);
}

/** Rows of code, name and a description that ends in the level, such as `(GPC brick)`. */
export function isGpcRow(cells: readonly string[]): boolean {
  return LEVEL_NOTE.test(cells[2] ?? "");
}

export function parseGpcRows(rows: readonly { row: number; cells: readonly string[] }[], file: string): TaxonomyFile {
  const nodes = rows.map(({ row, cells: [code, name, description = ""] }) => {
    const level = LEVEL_NOTE.exec(description)?.[1].toLowerCase();
    if (!level) throw new InputError("the description does not end in a level such as (GPC brick).", { file, row });
    const text = description.replace(LEVEL_NOTE, "").trim().replace(/^"|"$/g, "");
    // This conversion moves the end of some names into the description.
    return node(
      level,
      /^(Variety Packs|Other)$/.test(text) ? [code, `${name} ${text.toLowerCase()}`] : [code, name, text],
      "",
    );
  });
  return gpcFile(nodes, file);
}

function node(level: string, [code, name = "", definition = ""]: (string | undefined)[], language: string): Node {
  // What a brick excludes names other bricks' products, which would draw those products to this one.
  const value = definition.replace(/(Specifically,? |Definition )?\bExcludes\b.*/is, "").trim();
  return {
    level: LEVELS.indexOf(level),
    concept: {
      id: code?.trim(),
      names: [{ language, value: name }],
      definitions: value ? [{ language, value }] : [],
      parents: [],
    },
  };
}

function gpcFile(nodes: readonly Node[], file: string): TaxonomyFile {
  return { ...conceptTree(linkOutline(nodes), { file, format: "gpc" }), standard: "gs1" };
}
