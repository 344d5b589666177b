import fc from "fast-check";
import { expect, test } from "vitest";
import { openTestCollection } from "../collection.testing.ts";

test("rows that are written in bulk read back as they were", async () => {
  const { collection, db } = await openTestCollection();
  const text = fc.oneof(
    fc.string({ unit: "grapheme" }),
    fc.constantFrom("\\u0000", "\\\\ud800", '"\\', "NULL", "\\x41"),
  );
  const row = fc.record({ encoder: text, revision: fc.maxSafeNat(), vector: fc.uint8Array({ minLength: 1 }) });
  await fc.assert(
    fc.asyncProperty(fc.array(row), async (given) => {
      const rows = given.map((cells, itemKey) => ({ itemKey, signal: "meaning", ...cells }));
      await db.deleteFrom("vectors").execute();
      await collection.dialect.insertRows(db, "vectors", rows);
      const read = await db.selectFrom("vectors").selectAll().orderBy("itemKey").execute();
      expect(read.map((cells) => ({ ...cells, vector: new Uint8Array(cells.vector) }))).toEqual(rows);
    }),
    { seed: 1, numRuns: 20 },
  );
});

test("a NUL or half a surrogate pair is no error, and matches no other text", async () => {
  const { collection, db } = await openTestCollection();
  await collection.dialect.insertRows(db, "sources", [{ name: "a\0\0b" }, { name: "\\\ud800" }, { name: "ab" }]);
  const found = await db.selectFrom("sources").select("key").where("name", "in", ["a\0\0b", "\\\ud800"]).execute();
  expect(found.map(({ key }) => key).sort()).toEqual([1, 2]);
});

test("an empty list matches nothing", async () => {
  const { db } = await openTestCollection();
  const clock = db.selectFrom("clock").selectAll();
  expect(await clock.where("revision", "in", []).execute()).toHaveLength(0);
  expect(await clock.where("revision", "not in", []).execute()).toHaveLength(1);
});

test("a generated key comes after those that were given", async () => {
  const { collection, db } = await openTestCollection();
  await collection.dialect.insertRows(db, "sources", [{ key: 7, name: "given" }]);
  expect(await db.insertInto("sources").values({ name: "next" }).returning("key").execute()).toEqual([{ key: 8 }]);
});

test("a snapshot does not see what is written meanwhile, nor hold it up", async () => {
  const { collection, db } = await openTestCollection();
  const names = await collection.dialect.snapshot(db, async (moment) => {
    await moment.selectFrom("clock").selectAll().execute();
    await collection.write(({ tx }) => tx.insertInto("sources").values({ name: "later" }).execute());
    return moment.selectFrom("sources").select("name").execute();
  });
  expect(names).toEqual([]);
});
