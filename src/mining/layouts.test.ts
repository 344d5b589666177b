import { describe, expect, test } from "vitest";
import { serveOnLoopback } from "../io/loopback.testing.ts";
import { mine } from "../tasks/mine.ts";
import { LAYOUTS, siteHandler, TREE } from "./layouts.testing.ts";

const ROWS = Object.entries(TREE).flatMap(([top, subs]) =>
  Object.entries(subs).flatMap(([sub, entries]) => entries.map(({ title, text }) => [`${top} > ${sub}`, title, text])),
);

async function mined(site: Record<string, string>, depth?: number, path = "/") {
  const { origin, requests } = await serveOnLoopback(siteHandler(site));
  const { pages } = await mine(origin + path, { delay: 0, depth });
  return { requests, rows: pages.map(({ category, title, description }) => [category, title, description]).sort() };
}

describe.each(Object.keys(LAYOUTS))("%s", (name) => {
  test("gives each listing once, in its category, and nothing else", async () => {
    const { rows, requests } = await mined(LAYOUTS[name](TREE));
    expect(rows).toEqual(ROWS.toSorted());
    expect(new Set(requests).size).toBe(requests.length);
    expect(requests.filter((path) => /sort|color|cart|about|legal/.test(path))).toEqual([]);
  });

  test("at depth 1 gives only top categories, with the listings under them", async () => {
    const { rows } = await mined(LAYOUTS[name](TREE), 1);
    expect([...new Set(rows.map(([category]) => category))]).toEqual(["Food", "Science", "Sport"]);
    expect(rows.map(([category, title]) => `${category}: ${title}`)).toContain("Sport: Harbour Notes");
  });
});

test.each([
  ["an open directory", "/sport/"],
  ["table rows", "/index.php?cat=sport"],
])("a start inside %s keeps to that branch", async (name, path) => {
  const { rows } = await mined(LAYOUTS[name](TREE), undefined, path);
  expect([...new Set(rows.map(([category]) => category))]).toEqual(["Football", "Sailing"]);
});

test("categories that are pages of text, or lists without links, give that text", async () => {
  const { rows } = await mined({
    "/": '<a href="/a">Birds</a> <a href="/b">Tools</a>',
    "/a": '<h1>Birds</h1><a href="/c">Owls</a>',
    "/b": "<h1>Tools</h1><ul><li>Claw hammers<li>Hand saws<li>Wood chisels</ul>",
    "/c": '<h1>Owls</h1><p>They hunt at night, as <a href="https://owls.example/">this study</a> shows.</p>',
  });
  expect(rows).toEqual([
    ["Birds > Owls", "Owls", "They hunt at night, as this study shows."],
    ["Tools", "", "Claw hammers"],
    ["Tools", "", "Hand saws"],
    ["Tools", "", "Wood chisels"],
  ]);
});

test.each(["/?dir=", "/?lang=en&view=category&id=", "/?sid="])(
  "%s… leads to categories, one of them Home",
  async (path) => {
    const page = (text: string) => `<ul><li><a href="https://${text}.example/">${text}</a></ul>`;
    const { rows } = await mined({
      "/": `<a href="${path}1">Home</a> <a href="${path}2">Garden</a>`,
      [`${path}1`]: page("lamps"),
      [`${path}2`]: page("hoses"),
    });
    expect(rows).toEqual([
      ["Garden", "hoses", ""],
      ["Home", "lamps", ""],
    ]);
  },
);
