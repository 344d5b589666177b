import { createRequire } from "node:module";

const HIDDEN = /<!--[\s\S]*?(?:-->|$)|<(script|style)\b[\s\S]*?(?:<\/\1\s*>|$)/gi;
const INLINE_TAG = /<\/?(?:a|b|i|u|em|strong|span|font|sub|sup|small|mark)(?:\s[^<>]*)?>/gi;
/** Known names only, so that `Shirt <Limited edition>` and `size <S>` keep their words. */
const BLOCK_TAG =
  /<\/?(?:p|br|hr|div|ul|ol|li|dl|dt|dd|h[1-6]|t(?:able|head|body|foot|[rdh])|col(?:group)?|caption|img|meta|link|html|head|body|section|article|header|footer|figure|figcaption|blockquote|center|pre|code|iframe|video|source|svg|path|button|details|summary|[ovw]:\w+)(?:[\s/][^<>]*)?>/gi;
const ENTITY = /&#?\w{1,32};/g;

let decodeEntity: ((entity: string) => string) | undefined;

/** The words of a cell that may hold HTML. A cell without tags or entities is returned as it is. */
export function htmlToText(cell: string): string {
  if (!cell.includes("<") && !cell.includes("&")) return cell;
  let text = cell.includes("<") ? cell.replace(HIDDEN, " ").replace(INLINE_TAG, "").replace(BLOCK_TAG, " ") : cell;
  // Twice, because feeds often escape text that was escaped already.
  if (text.includes(";")) text = text.replace(ENTITY, decode).replace(ENTITY, decode);
  return text === cell ? cell : text.replace(/\s{2,}|[^\S ]/g, " ").trim();
}

function decode(entity: string): string {
  decodeEntity ??= createRequire(import.meta.url)("entities/decode").decodeHTMLStrict as (entity: string) => string;
  return decodeEntity(entity);
}
