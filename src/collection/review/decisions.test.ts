import { expect, test } from "vitest";
import { ANA, BEN, CATEGORIES, offers, openTestCollection } from "../collection.testing.ts";
import { decide, undo } from "./decisions.ts";
import { openDoubts } from "./doubts.ts";
import { readHistory } from "./history.ts";
import { similarLabelled } from "./similar.ts";

const { kettle, lamp, toaster } = CATEGORIES;

test("of two people who decide one item at once, the second is told, and both are in the history", async () => {
  const { collection, db, importRows, item, keyOf } = await openTestCollection();
  await importRows(offers(31, 30));
  const { key: itemKey, version } = await item("o30");
  const [lamps, toasters] = [await keyOf(lamp), await keyOf(toaster)];
  const [ana, ben] = await Promise.all([
    decide(collection, ANA, [{ itemKey, version, categoryKey: lamps }]),
    decide(collection, BEN, [{ itemKey, version, categoryKey: toasters }]),
  ]);
  expect(ana.applied).toHaveLength(1);
  expect(ben).toEqual({
    applied: [],
    conflicts: [{ itemKey, author: "Ana", categoryKey: lamps, version: version + 1 }],
  });
  expect(await readHistory(db, await item("o30"))).toMatchObject([
    { author: "Ben", categoryKey: toasters, outcome: "refused" },
    { author: "Ana", categoryKey: lamps, outcome: "applied" },
    { origin: "model", categoryKey: await keyOf(kettle) },
  ]);
});

test("undo goes back through one's own decisions to the guess, and never over someone else's", async () => {
  const { collection, importRows, item, label } = await openTestCollection();
  await importRows(offers(31, 30));
  const { status, category, confidence } = await item("o30");
  const keys = [];
  for (const path of [lamp, toaster]) keys.unshift((await label("o30", path)).applied[0].historyKey);
  await expect(undo(collection, BEN, keys)).rejects.toThrow(/no such decision of yours/);
  await undo(collection, ANA, keys);
  expect(await item("o30")).toMatchObject({ status, category, confidence });
  const [{ historyKey }] = (await label("o30", lamp)).applied;
  await label("o30", toaster, BEN);
  await expect(undo(collection, ANA, [historyKey])).rejects.toThrow(/has changed/);
});

test("ten decisions start a training, which learns a category that only was an ancestor", async () => {
  const { db, importRows, label, settle } = await openTestCollection({ learnInBackground: true });
  await importRows(offers(60, 30));
  for (let n = 30; n < 40; n++) await label(`o${n}`, "Kitchen");
  await settle();
  const models = await db.selectFrom("models").select(["examples", "categoryKeys"]).orderBy("key").execute();
  expect(models.map(({ examples, categoryKeys }) => [examples, JSON.parse(categoryKeys).length])).toEqual([
    [30, 3],
    [40, 4],
  ]);
});

test("a wrong label is doubted until someone decides it", async () => {
  const { db, importRows, label, run, keyOf } = await openTestCollection();
  await importRows(offers(90, 90).map((row) => (row.id === "o0" ? { ...row, category: lamp } : row)));
  await run("doubts");
  expect(await openDoubts(db)).toMatchObject([{ id: "o0", likelierKey: await keyOf(kettle) }]);
  const similar = await similarLabelled(db, (await openDoubts(db))[0]);
  expect(similar.map(({ categoryKey }) => categoryKey)).toContain(await keyOf(kettle));
  await label("o0", lamp);
  expect(await openDoubts(db)).toEqual([]);
});

test("the labelled item that shares most words comes first among the similar ones", async () => {
  const { db, importRows, item } = await openTestCollection();
  await importRows([...offers(30, 30), { id: "x", title: "Dorn white kettle", category: "" }]);
  expect((await similarLabelled(db, await item("x")))[0].title).toBe("Dorn white kettle 3");
});
