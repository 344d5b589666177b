import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { packageFile } from "../src/io/package-file.ts";
import { callApi, expectAccessible, goByKeys, IN_BROWSER, jobsEnded, openApp, pickCategory } from "./browser.ts";
import { tempFolder } from "./cli.ts";

const readRows = (file) => Papa.parse(readFileSync(file, "utf8"), { header: true, skipEmptyLines: true }).data;
const truth = new Map(readRows(packageFile("example/answers.csv")).map(({ id, category }) => [id, category]));
const leaf = (path) => path.split(" > ").at(-1);

async function shownId(page) {
  return /FH-\d+/.exec(await page.getByRole("article").innerText())[0];
}

/** Gives the item on screen its true category: by its number key, or through the type-ahead. */
async function answer(page, { typing = false } = {}) {
  const id = await shownId(page);
  const name = leaf(truth.get(id));
  const at = (await page.locator(".candidates b").allInnerTexts()).indexOf(name);
  if (at >= 0 && !typing) await page.keyboard.press(String(at + 1));
  else await pickCategory(page, `/${name}`);
  await page.getByText(id).waitFor({ state: "detached" });
  return id;
}

test(
  "an empty collection goes through upload, review by keyboard and an audit to an export",
  IN_BROWSER,
  async (context) => {
    const { page } = await openApp(context);
    const button = (name) => page.getByRole("button", { name });
    const folder = tempFolder();
    for (const name of ["catalogue.csv", "pictures"]) {
      cpSync(packageFile("example", name), join(folder, name), { recursive: true });
    }
    const choose = async (name, path) => {
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(name).click()]);
      await chooser.setFiles(path);
    };

    // A high bar leaves items to review, however good the model is.
    await callApi(page, "PATCH", "/api/preferences", { precision: 0.999 });
    await button("Use the example catalogue").waitFor();
    await expectAccessible(page);
    await choose("Choose a folder", folder);
    await page.getByRole("cell", { name: "Linden seat" }).waitFor();
    expect(await page.getByLabel("Picture", { exact: true }).inputValue()).toBe("image");
    await expectAccessible(page);
    await button("Continue").click();
    await choose("Upload a taxonomy", packageFile("example/taxonomy.txt"));
    await page.getByText("from taxonomy.txt").waitFor();
    await expectAccessible(page);
    await button("Import and sort").click();
    await page.getByRole("heading", { name: "Next step" }).waitFor();
    await page.getByRole("heading", { name: "540 items" }).waitFor();
    await expectAccessible(page);
    await jobsEnded(page);

    await goByKeys(page, "r", "review");
    const undone = await shownId(page);
    await expectAccessible(page);
    await page.keyboard.press("2");
    await page.getByText(undone).waitFor({ state: "detached" });
    await page.keyboard.press("u");
    await page.getByText(undone).waitFor();
    const reviewed = [await answer(page), await answer(page, { typing: true }), await answer(page)];
    expect(reviewed[0]).toBe(undone);
    await expect.poll(async () => (await callApi(page, "GET", "/api/overview")).statuses.kept).toBe(216 + 3);

    await goByKeys(page, "a", "audit");
    await page.getByLabel("Accepted items must be").selectOption("0.8");
    await expectAccessible(page);
    await button("Start an audit").press("Enter");
    await page.getByRole("heading", { name: "Is the guess right?" }).waitFor();
    await expectAccessible(page);
    // The sample is random, so the auditor agrees with every guess: a run of wrong ones could fail the audit.
    const audited = new Map();
    while (!(await button(/^Accept \d+ items/).isVisible())) {
      audited.set(await shownId(page), await page.locator(".candidates b").first().innerText());
      await page.keyboard.press("1");
      await page.getByText(new RegExp(`^${audited.size} checked`)).waitFor();
    }
    await button(/^Accept \d+ items/).press("Enter");
    await page
      .getByRole("dialog")
      .getByRole("button", { name: /^Accept/ })
      .press("Enter");
    const certificate = await page.getByRole("heading", { name: /accepted at 80%/ }).innerText();
    await expectAccessible(page);
    await jobsEnded(page);

    await goByKeys(page, "x", "export");
    await button("Export").press("Enter");
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Download" }).click(),
    ]);
    await expectAccessible(page);

    const rows = readRows(await download.path());
    expect(rows).toHaveLength(540);
    const decided = new Map([...reviewed.map((id) => [id, leaf(truth.get(id))]), ...audited]);
    for (const { id, status, predicted_category } of rows.filter(({ id }) => decided.has(id))) {
      expect([status, leaf(predicted_category)]).toEqual(["kept", decided.get(id)]);
    }
    expect(rows.filter(({ status }) => status === "kept")).toHaveLength(216 + decided.size);
    expect(rows.filter(({ status }) => status === "accepted")).toHaveLength(Number.parseInt(certificate, 10));
  },
);
