import { Readable } from "node:stream";
import type { Quad } from "n3";
import { InputError } from "../../catalog/errors.ts";
import { type Concept, conceptTree } from "./concept-tree.ts";
import { iptcLanguage, isMediaTopic, newsCode } from "./iptc.ts";
import type { Text } from "./language.ts";
import type { TaxonomyFile } from "./taxonomy-file.ts";

const SKOS = "http://www.w3.org/2004/02/skos/core#";
const SKOS_XL = "http://www.w3.org/2008/05/skos-xl#";
const TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type";
const VALUE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#value";
const DEPRECATED = "http://www.w3.org/2002/07/owl#deprecated";
const IPTC_RETIRED = "http://cv.iptc.org/newscodes/ikos/retired";
// Relative IRIs need a base. It is taken off again, so that an id is as the file writes it.
const BASE = "http://relative.invalid/";

type Graph = Map<string, Quad[]>;

/** A SKOS vocabulary in Turtle, N-Triples or RDF/XML. */
export async function parseSkos(text: string, syntax: "turtle" | "xml", file: string): Promise<TaxonomyFile> {
  const prefixes = new Map<string, string>();
  const quads = await (syntax === "xml" ? parseRdfXml(text) : parseTurtle(text, prefixes)).catch((cause: Error) => {
    throw new InputError(`it is not valid ${syntax === "xml" ? "RDF/XML" : "Turtle"}. ${cause.message}`, { file });
  });
  const graph: Graph = new Map();
  for (const quad of quads) {
    if (!graph.get(quad.subject.value)?.push(quad)) graph.set(quad.subject.value, [quad]);
  }
  const concepts = new Map<string, Concept>();
  for (const uri of graph.keys()) if (isConcept(graph, uri)) concepts.set(uri, readConcept(graph, uri, prefixes));
  for (const { subject, predicate, object } of quads) {
    const upward = predicate.value === `${SKOS}broader`;
    if (!upward && predicate.value !== `${SKOS}narrower`) continue;
    const [child, parent] = (upward ? [subject, object] : [object, subject]).map(({ value }) => concepts.get(value));
    if (child && parent && child !== parent) child.parents.push(parent);
  }
  return conceptTree([...concepts.values()], { file, format: "skos" });
}

async function parseTurtle(text: string, prefixes: Map<string, string>): Promise<Quad[]> {
  const { Parser } = await import("n3");
  return new Parser({ baseIRI: BASE }).parse(text, null, (prefix, iri) => prefixes.set(prefix, iri.value));
}

async function parseRdfXml(text: string): Promise<Quad[]> {
  const { RdfXmlParser } = await import("rdfxml-streaming-parser");
  return Readable.from([text])
    .pipe(new RdfXmlParser({ baseIRI: BASE, trackPosition: true, validateUri: false }))
    .toArray();
}

function objects(graph: Graph, uri: string, ...predicates: string[]): Quad["object"][] {
  return (graph.get(uri) ?? []).filter(({ predicate }) => predicates.includes(predicate.value)).map((q) => q.object);
}

/** Some vocabularies type their concepts with a class of their own; a place in the hierarchy then shows them. */
function isConcept(graph: Graph, uri: string): boolean {
  const types = objects(graph, uri, TYPE).filter(({ value }) => value.startsWith(SKOS));
  if (types.length > 0) return types.some(({ value }) => value === `${SKOS}Concept`);
  return objects(graph, uri, `${SKOS}broader`, `${SKOS}narrower`, `${SKOS}topConceptOf`, `${SKOS}inScheme`).length > 0;
}

function readConcept(graph: Graph, uri: string, prefixes: ReadonlyMap<string, string>): Concept {
  const values = (...predicates: string[]): string[] => objects(graph, uri, ...predicates).map(({ value }) => value);
  const iptc = isMediaTopic(uri);
  const texts = (name: string): Text[] =>
    objects(graph, uri, SKOS + name, SKOS_XL + name)
      .flatMap((term) =>
        term.termType === "Literal" ? term : objects(graph, term.value, `${SKOS_XL}literalForm`, VALUE),
      )
      .flatMap((term) => (term.termType === "Literal" && term.value.trim() ? term : []))
      .map(({ language, value }) => ({ language: iptc ? iptcLanguage(language) : language, value: value.trim() }));
  const definitions = texts("definition");
  const prefixed = [...prefixes]
    .filter(([prefix, iri]) => prefix && uri.startsWith(iri))
    .map(([prefix, iri]) => `${prefix}:${uri.slice(iri.length)}`);
  const subjectCodes = iptc ? values(`${SKOS}exactMatch`, `${SKOS}closeMatch`).filter(newsCode) : [];
  return {
    id: graph.get(uri)?.[0].subject.termType === "BlankNode" ? undefined : uri.replace(BASE, ""),
    names: texts("prefLabel"),
    parents: [],
    definitions: definitions.length > 0 ? definitions : texts("scopeNote"),
    synonyms: [...texts("altLabel"), ...texts("hiddenLabel")],
    aliases: [...prefixed, ...values(`${SKOS}notation`), ...subjectCodes],
    retired: values(IPTC_RETIRED).length > 0 || values(DEPRECATED).some((value) => /^(true|1)$/.test(value)),
  };
}
