import { expect, test } from "vitest";
import { splitWords } from "./tokens.ts";

test.each([
  ["Café CRÈME, 2x250g", "cafe creme 2x250g"],
  ["Cafe\u0301 cre\u0300me", "cafe creme"],
  ["Straße İzmir ΟΔΟΣ", "strasse izmir οδοσ"],
  ["Acme™ ＵＳＢ\u00a0cable 🔌 “new”", "acme usb cable new"],
  ["Wasch\u00admaschine \u200eLG\u200bTV", "waschmaschine lg tv"],
  ["洗衣机 8公斤", "洗 衣 机 8 公 斤"],
  ["Стиральная МАШИНА", "стиральная машина"],
  ["غَسَّالة مـــلابس", "غسالة ملابس"],
  ["בֵּית־סֵפֶר", "בית ספר"],
  ["वॉशिंग मशीन", "वॉशिंग मशीन"],
  ["???", ""],
])("%s is read as %s", (text, words) => {
  expect(splitWords(text).join(" ")).toBe(words);
});
