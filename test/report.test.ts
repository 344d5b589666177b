import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { AxeBuilder } from "@axe-core/playwright";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { reportInput } from "../src/report/report.testing.ts";
import { renderReport } from "../src/report/report.ts";
import { tempFolder } from "./cli.ts";
import { needBrowser } from "./needs.ts";

const MARKUP = `"'<img src=x onerror=alert(1)//</title</script `;

async function openReport(context, input, options = {}) {
  const browser = await chromium.launch({ executablePath: needBrowser(context) });
  onTestFinished(() => browser.close());
  const page = await (await browser.newContext(options)).newPage();
  const url = pathToFileURL(join(tempFolder({ "report.html": await renderReport(input) }), "report.html")).href;
  const problems = [];
  page.on("console", (message) => problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => request.url() !== url && problems.push(request.url()));
  await page.goto(url);
  return { page, problems };
}

test("the report works under its policy, fetches nothing, and keeps users' text as text", async (context) => {
  const { page, problems } = await openReport(context, reportInput(200, 1100, MARKUP));
  expect(await page.locator("section").count()).toBe(10);
  expect(await page.locator("h1").textContent()).toContain(MARKUP);
  expect(await page.locator(".offers li").first().textContent()).toContain(MARKUP);
  expect(await page.locator("img:not([src^='data:'])").count()).toBe(0);
  expect(await page.locator("img").evaluateAll((all) => all.length > 0 && all.every((one) => one.naturalWidth))).toBe(
    true,
  );
  expect(await page.locator("#confusion svg").count()).toBe(6);

  // One item in eleven is wrong, at a confidence of 0.4.
  await page.getByLabel("Try a threshold").fill("40");
  expect(await page.locator("output").textContent()).toContain(
    "sorts 1,100 of the items (coverage 100.0%) and gets 100 of",
  );
  await page.getByLabel("Try a threshold").fill("41");
  expect(await page.locator("output").textContent()).toContain("(precision 100.0%, recall 90.9%)");
  expect(problems).toEqual([]);
});

test("on a phone in dark mode it fits the screen and is accessible", async (context) => {
  const phone = { viewport: { width: 360, height: 740 }, colorScheme: "dark" };
  const { page } = await openReport(context, reportInput(14, 77, "x".repeat(300)), phone);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe("rgb(19, 21, 24)");
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
});
