import { createRequire } from "node:module";

const HIDDEN = /<!--[\s\S]*?(?:-->|$)|<(script|style)\b[\s\S]*?(?:<\/\1\s*>|$)/gi;
// Known names only, so that `Shirt <Limited edition>` and `size <S>` keep their words.
const INLINE = "a|b|i|u|em|strong|span|font|sub|sup|small|mark";
const BLOCK =
  "p|br|hr|div|ul|ol|li|dl|dt|dd|h[1-6]|t(?:able|head|body|foot|[rdh])|col(?:group)?|caption|img|meta|link|html|head|" +
  "body|section|article|header|footer|figure|figcaption|blockquote|center|pre|code|iframe|video|source|svg|path|" +
  "button|details|summary|[ovw]:\\w+";
const tag = (names: string): string => `</?(?:${names})(?:[\\s/][^<>]*)?>`;
const INLINE_TAG = new RegExp(tag(INLINE), "gi");
const BLOCK_TAGS = new RegExp(`(?:${tag(BLOCK)}\\s*){1,100}`, "gi");
const ENTITY = /&#?\w{1,32};/;
const ODD_SPACE = /\s{2,}|[^\S ]/g;

let decode: ((text: string) => string) | undefined;

/** The words of a cell that may hold HTML. A cell without tags or entities is returned as it is. */
export function htmlToText(cell: string): string {
  const bare = cell.includes("<") ? cell.replace(HIDDEN, " ").replace(INLINE_TAG, "").replace(BLOCK_TAGS, " ") : cell;
  const text = decodeEntities(bare);
  return text === cell ? cell : text.replace(ODD_SPACE, " ").trim();
}

export function decodeEntities(escaped: string): string {
  let text = escaped;
  // Twice, because feeds often escape text that was escaped already.
  for (let round = 0; round < 2 && text.includes(";") && ENTITY.test(text); round++) {
    decode ??= createRequire(import.meta.url)("entities/decode").decodeHTMLStrict as (text: string) => string;
    text = decode(text);
  }
  return text;
}
