import { expect, test } from "vitest";
import { readTree } from "../category-tree.ts";
import { ANA, CATEGORIES, offers, openTestCollection, rightCategory } from "../collection.testing.ts";
import { readItems } from "../items.ts";
import { decide } from "../review/decisions.ts";
import { endAudit, readAudit, startAudit } from "./audits.ts";
import { examine } from "./findings.ts";

async function openAudit() {
  const opened = await openTestCollection();
  const { collection, db } = opened;
  await opened.importRows(offers(600, 60));
  const { key } = await startAudit(collection);
  await opened.settle();
  const findings = async () => examine(collection, await readAudit(db, key));
  const answer = async (truth = rightCategory) => {
    const { unanswered, certificate } = await findings();
    const tree = await readTree(collection);
    const rows = await readItems(db, unanswered.slice(0, certificate.next.rows));
    await decide(
      collection,
      ANA,
      rows.map(({ key: itemKey, version, title }) => ({
        itemKey,
        version,
        categoryKey: tree.atPath(truth(title)).key,
      })),
    );
    return rows.length;
  };
  const certify = () => endAudit(collection, key, "certified").then(opened.settle);
  const accepted = async () => (await opened.items()).filter(({ status }) => status === "accepted");
  return { ...opened, key, findings, answer, certify, accepted };
}

const guesses = (rows) =>
  rows.map(({ key, categoryKey, confidence, modelKey }) => ({ key, categoryKey, confidence, modelKey }));

test("a certificate covers the guesses that were sampled: no later guess, new item or person's choice", async () => {
  const { db, items, importRows, run, label, item, answer, findings, certify, accepted } = await openAudit();
  const frozen = guesses(await items());
  const checked = await answer();
  const last = (await readItems(db, (await findings()).unanswered)).at(-1);
  await label(last.id, "Home");
  await importRows(offers(30, 0, 1000), { source: "late" });
  await run("train");
  const promised = (await findings()).certificate.accepted;
  await certify();
  await run("train");

  const rows = await accepted();
  expect(rows.length).toBeGreaterThan(200);
  expect(rows).toHaveLength(promised);
  expect(guesses(rows)).toEqual(rows.map(({ key }) => frozen[key - 1]));
  expect(await item(last.id)).toMatchObject({ status: "kept", category: "Home" });
  const { examples } = await db.selectFrom("models").select("examples").orderBy("key", "desc").executeTakeFirst();
  expect(examples).toBe(60 + checked + 1);
});

test("two suppliers may share an id, and an accepted item whose title changes is sorted again", async () => {
  const { importRows, items, answer, certify, accepted } = await openAudit();
  await answer();
  await certify();
  const [one, other] = (await accepted()).filter(({ category }) => category === CATEGORIES.kettle);
  await importRows([{ id: one.id, title: "Red toaster", category: "" }], { source: "rival" });
  await importRows([{ id: one.id, title: "Blue lamp", category: "" }]);
  const twins = (await items()).filter(({ id }) => id === one.id);
  expect(twins.map(({ category, origin }) => [category, origin])).toEqual([
    [CATEGORIES.lamp, "model"],
    [CATEGORIES.toaster, "model"],
  ]);
  expect((await accepted()).map(({ id }) => id)).toContain(other.id);
  expect((await accepted()).map(({ id }) => id)).not.toContain(one.id);
});

test("an accepted item stays accepted through an export and an import, and no later audit samples it", async () => {
  const { collection, db, importRows, exportFile, settle, answer, certify, accepted } = await openAudit();
  await answer();
  await certify();
  const before = guesses(await accepted());
  await exportFile();
  await importRows([...offers(600, 600), ...offers(200, 0, 1000)]);
  expect(guesses(await accepted())).toEqual(before);
  const { key } = await startAudit(collection);
  await settle();
  const sampled = (await db.selectFrom("auditRows").select("itemKey").where("auditKey", "=", key).execute()).map(
    ({ itemKey }) => itemKey,
  );
  expect(sampled.length).toBeGreaterThan(0);
  expect(before.filter((row) => sampled.includes(row.key))).toEqual([]);
});

test("a sample with many errors accepts nothing, and giving up frees the guesses", async () => {
  const { collection, key, items, settle, answer, findings, certify } = await openAudit();
  const checked = await answer(() => CATEGORIES.lamp);
  const { certificate, sources } = await findings();
  expect(certificate.accepted).toBe(0);
  expect(sources).toEqual([{ source: "shop", checked, wrong: certificate.wrong }]);
  await expect(certify()).rejects.toThrow(/accept nothing/);
  await endAudit(collection, key, "closed");
  await settle();
  expect((await items()).filter(({ auditKey, status }) => auditKey || status === "accepted")).toEqual([]);
});
