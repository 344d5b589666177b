import { join } from "node:path";
import { expect, test } from "vitest";
import { readTable } from "../src/formats/tables/open-table.ts";
import { serveOnLoopback } from "../src/io/loopback.testing.ts";
import { LAYOUTS, siteHandler, TREE } from "../src/mining/layouts.testing.ts";
import { runCli, tempFolder } from "./cli.ts";

/** No caption holds its category's name, so only the mined text can place it. */
const CAPTIONS = {
  "The goalkeeper saves a penalty in the cup": "Sport > Football",
  "Yachts and their crews at the regatta": "Sport > Sailing",
  "Comets and galaxies through a telescope": "Science > Astronomy",
  "Mushrooms and ferns in the forest": "Science > Plants & Fungi",
  "Sourdough bread comes out of the oven": "Food > Baking",
  "Cheddar and brie from goat milk": "Food > Cheese",
};

test.each(["cascade", "rocchio"])("%s sorts captions from a mined directory of two levels", async (method) => {
  const { origin } = await serveOnLoopback(siteHandler(LAYOUTS["an open directory"](TREE)));
  const cwd = tempFolder({ "captions.csv": `caption\n${Object.keys(CAPTIONS).join("\n")}\n` });

  const mined = await runCli(["mine", origin, "--delay", "0", "-o", "pages.csv", "--json"], { cwd });
  expect(JSON.parse(mined.stdout)).toMatchObject({ rows: 18, categories: Object.values(CAPTIONS).sort() });

  const learn = await runCli(["train", "--pages", "pages.csv", "--method", method, "-o", "model"], { cwd });
  expect(learn.status, learn.stderr).toBe(0);
  const sort = await runCli(["classify", "captions.csv", "--model", "model", "-o", "sorted.csv"], { cwd });
  expect(sort.status, sort.stderr).toBe(0);
  const { header, rows } = await readTable(join(cwd, "sorted.csv"));
  expect(rows.map((cells) => cells[header.indexOf("predicted_category")])).toEqual(Object.values(CAPTIONS));
});
