import { SaxesParser, type SaxesTagPlain } from "saxes";
import { InputError } from "../../catalog/errors.ts";
import { htmlToText } from "../html-text.ts";
import { PATH_SEPARATOR } from "../layouts/paths.ts";
import { checkSizes, inMillions, LIMITS } from "../limits.ts";

const GOOGLE = /^https?:\/\/base\.google\.com\/ns\/1\.0\/?$/;

const INLINE = new Set(["a", "b", "i", "u", "em", "strong", "span"]);

/** Turns the entries of a feed into rows: a cell for each child element, with repeated ones joined. */
export class FeedParser {
  readonly columns = new Map<string, number>();
  format: "rss" | "atom" = "rss";
  readonly #file: string;
  readonly #parser = new SaxesParser({ xmlns: false, forceXMLVersion: true, defaultXMLVersion: "1.0" });
  /** For each tag as written: its column, and whether it is one of Google's attributes. */
  readonly #tags = new Map<string, { index: number; google: boolean }>();
  #googlePrefix = "g:";
  #rows: string[][] = [];
  #cells: string[] | undefined;
  #fromGoogle: boolean[] = [];
  #depth = 0;
  #entryDepth = 0;
  #entries = 0;
  #text = "";
  /** The texts of a field's own children, such as the country and price of `g:shipping`. */
  #parts: string[] = [];
  #sinceEntry = 0;

  constructor(file: string) {
    this.#file = file;
    const parser = this.#parser;
    // Feeds often use HTML's entities, such as &nbsp;. Those that a DOCTYPE declares are never expanded.
    parser.ENTITIES = new Proxy(parser.ENTITIES, { get: (known, name: string) => known[name] ?? htmlEntity(name) });
    parser.ENTITIES = Object.assign(Object.create(parser.ENTITIES), { amp: "&", lt: "<", gt: ">", quot: '"' });
    const addText = (text: string): void => {
      if (this.#cells && this.#depth > this.#entryDepth) this.#text += text;
    };
    parser.on("text", addText);
    parser.on("cdata", addText);
    parser.on("opentag", (tag) => this.#open(tag));
    parser.on("closetag", (tag) => this.#close(tag));
    parser.on("error", ({ message }) => {
      const problem = message.replace(/^\d+:\d+: /, "");
      throw new InputError(`the XML is broken at or before line ${parser.line}: ${problem}`, { file });
    });
  }

  /** The entries that this text completes. Early rows lack the cells of columns found later. */
  write(text: string): string[][] {
    this.#parser.write(this.#parser.position === 0 ? text.trimStart() : text);
    const rows = this.#rows;
    this.#rows = [];
    if (this.#sinceEntry > LIMITS.cell) for (const cells of rows) checkSizes(cells, { file: this.#file });
    this.#sinceEntry = rows.length > 0 ? text.length : this.#sinceEntry + text.length;
    if (this.#sinceEntry > LIMITS.row) this.#refuse(`an entry is over ${inMillions(LIMITS.row)} characters long.`);
    return rows;
  }

  end(): void {
    this.#parser.close();
    if (this.columns.size === 0) throw new InputError("the feed has no items.", { file: this.#file });
  }

  #open({ name, attributes }: SaxesTagPlain): void {
    if (++this.#depth > LIMITS.nesting) this.#refuse(`elements are nested over ${LIMITS.nesting} levels deep.`);
    if (this.#cells) return;
    const local = name.slice(name.indexOf(":") + 1);
    if (this.#depth === 1) {
      if (!["rss", "feed", "RDF"].includes(local)) {
        throw new InputError(`this XML starts with <${name}>, so it is not an RSS or Atom feed.`, { file: this.#file });
      }
      this.format = local === "feed" ? "atom" : "rss";
      const declared = Object.keys(attributes).find((key) => key.startsWith("xmlns:") && GOOGLE.test(attributes[key]));
      if (declared) this.#googlePrefix = `${declared.slice("xmlns:".length)}:`;
    } else if (local === "item" || local === "entry") {
      this.#cells = [];
      this.#fromGoogle = [];
      this.#entryDepth = this.#depth;
      this.#entries++;
    }
  }

  #close({ name, attributes }: SaxesTagPlain): void {
    const level = this.#depth-- - this.#entryDepth;
    if (!this.#cells) return;
    if (level === 0) {
      this.#rows.push(this.#cells);
      this.#cells = undefined;
      return;
    }
    if (level > 1 && !name.startsWith(this.#googlePrefix)) {
      if (!INLINE.has(name)) this.#text += " ";
      return;
    }
    let text = this.#text.trim();
    this.#text = "";
    if (level > 1) return void this.#parts.push(text);
    if (this.#parts.length > 0) {
      text = this.#parts.join(":");
      this.#parts = [];
    }
    this.#put(this.#cells, name, text || attributes.href || attributes.term || "");
  }

  #put(cells: string[], tag: string, text: string): void {
    const { index, google } = this.#tags.get(tag) ?? this.#addTag(tag);
    while (cells.length <= index) cells.push("");
    if (text === "") return;
    // Atom has an id and a title of its own, which give way to Google's.
    if (cells[index] === "" || (google && !this.#fromGoogle[index])) cells[index] = text;
    else if (google === this.#fromGoogle[index]) cells[index] += PATH_SEPARATOR + text;
    this.#fromGoogle[index] ||= google;
  }

  #addTag(tag: string): { index: number; google: boolean } {
    const google = tag.startsWith(this.#googlePrefix);
    const name = google ? tag.slice(this.#googlePrefix.length) : tag;
    if (!this.columns.has(name)) this.columns.set(name, this.columns.size);
    if (this.columns.size > LIMITS.columns) this.#refuse("there are too many different elements.");
    const found = { index: this.columns.get(name) as number, google };
    this.#tags.set(tag, found);
    return found;
  }

  #refuse(problem: string): never {
    throw new InputError(problem, { file: this.#file, row: this.#entries || undefined });
  }
}

function htmlEntity(name: string): string | undefined {
  const entity = `&${name};`;
  const text = /^\w+$/.test(name) ? htmlToText(entity) : entity;
  return text === entity ? undefined : text || " ";
}
