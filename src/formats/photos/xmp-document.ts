import { DOMParser, type Document, type Element, onErrorStopParsing, XMLSerializer } from "@xmldom/xmldom";
import { NAMESPACES, type XmpName } from "./xmp.ts";

const EMPTY = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="${NAMESPACES.rdf}">\n</rdf:RDF></x:xmpmeta>`;
const NOT_IN_XML = /[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** Text, or a structure. A field that holds `[text]` is a language alternative. */
export type XmpValue = string | Readonly<Partial<Record<XmpName, string | [string]>>>;

/** Changes single properties of an XMP packet, and leaves the rest as it was. */
export class XmpDocument {
  readonly #document: Document;
  readonly #root: Element;

  constructor(xml: string) {
    const parser = new DOMParser({
      onError: onErrorStopParsing,
      // The default would also turn U+0085 and U+2028 in captions into line feeds.
      normalizeLineEndings: (source) => source.replace(/\r\n?/g, "\n"),
    });
    this.#document = parser.parseFromString(xml || EMPTY, "text/xml");
    const root = this.#document.getElementsByTagNameNS(NAMESPACES.rdf, "RDF").item(0);
    if (!root) throw new Error("it has no rdf:RDF element");
    this.#root = root;
  }

  has(name: XmpName): boolean {
    return this.#property(name) !== undefined;
  }

  remove(name: XmpName): void {
    for (const description of children(this.#root, "rdf:Description")) {
      description.removeAttributeNS(...expand(name));
      for (const property of children(description, name)) detach(property);
    }
  }

  set(name: XmpName, text: string): void {
    this.remove(name);
    this.#append(this.#description(), name, text);
  }

  addItems(name: XmpName, values: readonly XmpValue[]): void {
    if (values.length === 0) return;
    const list = this.#list(name) ?? this.#newList(name);
    for (const value of values) {
      const item = this.#append(list, "rdf:li", typeof value === "string" ? value : undefined);
      if (typeof value === "string") continue;
      item.setAttributeNS(NAMESPACES.rdf, "rdf:parseType", "Resource");
      for (const [field, text = ""] of Object.entries(value) as [XmpName, string | [string]][]) {
        if (typeof text === "string") this.#append(item, field, text);
        else {
          const choices = this.#append(this.#append(item, field), "rdf:Alt");
          this.#append(choices, "rdf:li", text[0]).setAttribute("xml:lang", "x-default");
        }
      }
    }
  }

  /** Removes the items of a list whose text, or whose `field` if they are structures, is one of these. */
  removeItems(name: XmpName, values: readonly string[], field?: XmpName): void {
    const list = this.#list(name);
    for (const item of list ? children(list, "rdf:li") : []) {
      if (values.includes((field ? fieldOf(item, field) : item.textContent)?.trim() ?? "")) detach(item);
    }
  }

  /** In UTF-8, whatever the packet declared before. */
  toString(): string {
    const xml = new XMLSerializer().serializeToString(this.#document);
    // A carriage return in the tree came from `&#xD;`. Written bare, it would be read back as a line feed.
    return `${xml.replace(/^(<\?xml[^>]*encoding=["'])[^"']*/, "$1UTF-8").replaceAll("\r", "&#xD;")}\n`;
  }

  #property(name: XmpName): Element | undefined {
    return children(this.#root, "rdf:Description").flatMap((description) => children(description, name))[0];
  }

  #list(name: XmpName): Element | undefined {
    const property = this.#property(name);
    return property && [...children(property, "rdf:Bag"), ...children(property, "rdf:Seq")][0];
  }

  /** Some tools write a list of one as plain text. That text becomes the first item. */
  #newList(name: XmpName): Element {
    const description = this.#description();
    const single = (this.#property(name)?.textContent ?? description.getAttributeNS(...expand(name)))?.trim();
    this.remove(name);
    const list = this.#append(this.#append(description, name), "rdf:Bag");
    if (single) this.#append(list, "rdf:li", single);
    return list;
  }

  #description(): Element {
    const [found] = children(this.#root, "rdf:Description");
    if (found) return found;
    const made = this.#append(this.#root, "rdf:Description");
    made.setAttributeNS(NAMESPACES.rdf, "rdf:about", "");
    return made;
  }

  #append(parent: Element, name: XmpName, text?: string): Element {
    const element = this.#document.createElementNS(expand(name)[0], name);
    element.appendChild(this.#document.createTextNode(text === undefined ? "\n" : xmlText(text)));
    parent.appendChild(element);
    parent.appendChild(this.#document.createTextNode("\n"));
    return element;
  }
}

function xmlText(text: string): string {
  return text.replace(NOT_IN_XML, "");
}

function expand(name: XmpName): [namespace: string, local: string] {
  const [prefix, local] = name.split(":");
  return [NAMESPACES[prefix as keyof typeof NAMESPACES], local];
}

function children(parent: Element, name: XmpName): Element[] {
  const [namespace, local] = expand(name);
  return [...parent.children].filter((child) => child.namespaceURI === namespace && child.localName === local);
}

/** Other tools rewrite a structure's fields as attributes, of the item or of a description inside it. */
function fieldOf(item: Element, field: XmpName): string | null | undefined {
  const holder = children(item, "rdf:Description")[0] ?? item;
  return holder.getAttributeNS(...expand(field)) || children(holder, field)[0]?.textContent;
}

/** Takes the line break after it too, so that writing twice gives the same file. */
function detach(element: Element): void {
  const next = element.nextSibling;
  if (next?.nodeValue === "\n") element.parentNode?.removeChild(next);
  element.parentNode?.removeChild(element);
}
