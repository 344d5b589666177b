import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli, tempFolder } from "./cli.ts";
import { needHub } from "./needs.ts";

const PHOTOS = `id,title,photographer,date,colour,category
001,A dog asleep on the porch,Ada Field,1941-10,brown,Animals > Dogs
002,An airplane above the clouds,Ben Mill,1939,white,Transport > Air
003,A boat on the river,Ada Field,1942,white,Transport > Water
004,Commuters wait for the train,Ben Mill,1940,grey,Transport > Rail
`;

async function imported(hub = false) {
  const folder = tempFolder({ "photos.csv": PHOTOS });
  const data = ["--data", join(folder, "data")];
  expect(await runCli(["import", join(folder, "photos.csv"), "--no-sort", ...data], { hub })).toMatchObject({
    status: 0,
  });
  const run = (...args) => runCli(["search", ...data, ...args], { hub });
  const ids = async (...args) => JSON.parse((await run("--json", ...args)).stdout).hits.map(({ id }) => id);
  return { run, ids };
}

test("search finds unpublished items, filters them, and explains what is wrong", async () => {
  const { run, ids } = await imported();
  expect(JSON.parse((await run("dogs", "--json")).stdout)).toMatchObject({
    total: 1,
    hits: [{ id: "001", title: "A dog asleep on the porch", category: "Animals > Dogs", score: expect.any(Number) }],
  });
  expect(await ids("colour:white", "--category", "Transport", "--author", "field", "--from", "1941")).toEqual(["003"]);
  expect(await ids("author:field", "-boat", "--limit", "5")).toEqual(["001"]);
  expect(await run("dog", "--limt", "5")).toMatchObject({ status: 2 });
  expect(await run("-")).toMatchObject({ status: 0, stdout: "No results.\n" });
  expect(await run("dog", "--category", "Dgos")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Did you mean"),
  });
  expect(await runCli(["search", "dog", "--data", tempFolder()])).toMatchObject({ status: 2 });
});

test("with the real encoder, meaning finds what words miss, and nothing when nothing fits", async (context) => {
  await needHub(context);
  const { ids } = await imported(true);
  expect(await ids("aircraft")).toEqual(["002"]);
  expect(await ids("submarine")).toEqual([]);
  expect(await ids("computers")).toEqual([]);
});
