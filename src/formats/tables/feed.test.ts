import { expect, test } from "vitest";
import { read } from "../catalogue.testing.ts";

const rss = (items) =>
  `<rss xmlns:g="http://base.google.com/ns/1.0"><channel><title>Shop</title>${items}</channel></rss>`;

test("nested, repeated and late elements all reach the table", async () => {
  const { header, items } = await read(
    rss(`<item><g:id>1</g:id><g:shipping><g:country>US</g:country><g:price>5 USD</g:price></g:shipping><title>A</title></item>
         <item><g:id>2</g:id><g:product_type>X</g:product_type><g:product_type>Y &gt; Z</g:product_type></item>`),
  );
  expect(header).toEqual(["id", "shipping", "title", "product_type"]);
  expect(items.map(({ rows }) => rows[0])).toEqual([
    ["1", "US:5 USD", "A", ""],
    ["2", "", "", "X | Y > Z"],
  ]);
});

test("Google's id wins over Atom's, under any prefix", async () => {
  const { items } = await read(
    '<feed xmlns:ns="http://base.google.com/ns/1.0"><entry><id>urn:1</id><ns:id>7</ns:id><title>A</title></entry></feed>',
  );
  expect(items[0].id).toBe("7");
});

test("the declared encoding, HTML's entities, doubly escaped text and inline markup are read", async () => {
  const item =
    "<item><title>Taz\xf3n&nbsp;26&amp;quot; &eacute;</title><description>Big <b>red</b> cup</description></item>";
  const { items } = await read(Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?>${rss(item)}`, "latin1"));
  expect(items[0]).toMatchObject({ title: 'Tazón 26" é', description: "Big red cup" });
});

test("a feed larger than the spool's memory is read whole", async () => {
  const item = (_, i) => `<item><g:id>${i}</g:id><title>${"é".repeat(50_000)}${i}</title></item>`;
  const { items } = await read(rss(Array.from({ length: 100 }, item).join("")));
  expect(items.map(({ title }) => title.slice(50_000))).toEqual(Array.from({ length: 100 }, (_, i) => String(i)));
});

test.each([
  ["cut short", rss("<item><title>A</title></item>").slice(0, -8), /XML is broken.*line 1/],
  [
    "with an entity of its own",
    `<!DOCTYPE rss [<!ENTITY a "b">]>${rss("<item><title>&a;</title></item>")}`,
    /undefined entity/,
  ],
  ["nested too deep", rss(`<item>${"<a>".repeat(100)}`), /nested over 64/],
  ["with no items", rss(""), /no items/],
  ["that is a web page", "<!DOCTYPE html><html><body></body></html>", /<html>, so it is not/],
])("a feed %s is refused", async (_, content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});
