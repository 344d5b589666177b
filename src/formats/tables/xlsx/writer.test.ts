import { join } from "node:path";
import { readSheet } from "read-excel-file/node";
import { expect, test } from "vitest";
import { tempFolder } from "../../../../test/cli.ts";
import { openOutput } from "../../../io/atomic-file.ts";
import { workbookWriter } from "./writer.ts";

test("another reader finds the texts as texts, and plain numbers as numbers", async () => {
  const file = join(tempFolder(), "sorted.xlsx");
  const writer = workbookWriter(file, ["id", "title", "price"], await openOutput(file), []);
  await writer.write([["0017", "=1+1 <b> &\x01 _x0041_\r\n", "-5"]]);
  await writer.close();
  expect(await readSheet(file, { trim: false })).toEqual([
    ["id", "title", "price"],
    ["0017", "=1+1 <b> &\x01 _x0041_\r\n", -5],
  ]);
});
