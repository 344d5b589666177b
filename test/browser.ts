import { spawn } from "node:child_process";
import { once } from "node:events";
import { AxeBuilder } from "@axe-core/playwright";
import { chromium, type Page } from "playwright-core";
import { expect, onTestFinished, type TestContext } from "vitest";
import { CLI, tempFolder } from "./cli.ts";
import { needBrowser } from "./needs.ts";

export const ADMIN = { name: "Admin", email: "admin@example.org", password: "a long enough password" };

/** These limits only end a test that is stuck: a browser, a server and its jobs share the cores with other tests. */
export const IN_BROWSER = { timeout: 900_000 };
const STEP_MS = 180_000;

export interface App {
  /** The server's address, with no slash at the end. */
  url: string;
  /** Its data folder. */
  data: string;
  /** Signed in as the first admin. */
  page: Page;
  /** A page with cookies of its own, for another person. */
  newPage(viewport?: { width: number; height: number }): Promise<Page>;
}

/** Serves with no encoders, so that it is the same on every machine. Gives the one-time link that it prints. */
function serve(data: string): Promise<URL> {
  const env = { ...process.env, HF_HUB_OFFLINE: "1", SHELFMARK_CACHE: tempFolder(), DATABASE_URL: undefined };
  const server = spawn(process.execPath, [CLI, "serve", "--data", data, "--port", "0"], { env });
  const closed = once(server, "close");
  onTestFinished(async () => {
    server.kill();
    await closed;
  });
  return new Promise((resolve, reject) => {
    let printed = "";
    const read = (text: Buffer): void => {
      printed += text;
      const link = /http\S+#token=\S+(?=\s)/.exec(printed);
      if (link) resolve(new URL(link[0]));
    };
    server.stdout.on("data", read);
    server.stderr.on("data", read);
    closed.then(() => reject(new Error(`The server stopped: ${printed}`)));
  });
}

/**
 * Serves a collection that has no users yet, and becomes its first admin in Chromium.
 * The test fails if any page throws or breaks the content security policy.
 */
export async function openApp(context: TestContext, data = tempFolder()): Promise<App> {
  const executablePath = needBrowser(context);
  const [link, browser] = await Promise.all([serve(data), chromium.launch({ executablePath })]);
  const faults: string[] = [];
  onTestFinished(async () => {
    await browser.close();
    expect(faults).toEqual([]);
  });
  const newPage: App["newPage"] = async (viewport = { width: 1280, height: 800 }) => {
    const page = await (await browser.newContext({ baseURL: link.origin, viewport, locale: "en-GB" })).newPage();
    page.setDefaultTimeout(STEP_MS);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content Security Policy/i.test(message.text()) && faults.push(message.text()));
    return page;
  };
  const page = await newPage();
  await page.goto(link.href);
  await page.getByLabel("Your name").fill(ADMIN.name);
  await page.getByLabel("Email").fill(ADMIN.email);
  await page.getByLabel("Password").fill(ADMIN.password);
  await page.keyboard.press("Enter");
  await page.waitForURL("**/staff");
  return { url: link.origin, data, page, newPage };
}

/** Calls the API as whoever is signed in on the page. */
export function callApi(page: Page, method: string, path: string, body?: unknown) {
  return page.evaluate(
    async ([method, path, body]) => {
      const response = await fetch(path, { method, body, headers: body ? { "content-type": "application/json" } : {} });
      if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
      return response.status === 204 ? null : response.json();
    },
    [method, path, body ? JSON.stringify(body) : undefined] as const,
  );
}

export async function jobsEnded(page: Page): Promise<void> {
  const underWay = async () => (await callApi(page, "GET", "/api/overview")).jobs;
  await expect.poll(underWay, { timeout: STEP_MS, interval: 250 }).toEqual([]);
}

/** Sends G and the letter without waiting between them, as the page allows only a moment for the second. */
export async function goByKeys(page: Page, letter: string, path: string): Promise<void> {
  await Promise.all(["g", letter].map((key) => page.keyboard.press(key)));
  await page.waitForURL(`**/staff/${path}`);
}

/** Types into the type-ahead that has the focus, and picks its best match once the categories have arrived. */
export async function pickCategory(page: Page, text: string): Promise<void> {
  await page.keyboard.type(text);
  await page.getByRole("listbox").getByRole("option").first().waitFor();
  await page.keyboard.press("Enter");
}

/** The page, once loaded, has no serious or critical violation in light or dark, and does not scroll sideways. */
export async function expectAccessible(page: Page): Promise<void> {
  await page.locator(".loading, [aria-busy=true]").first().waitFor({ state: "detached" });
  // Legacy mode runs in the page itself, where the other opens a new tab for every check.
  const axe = () => new AxeBuilder({ page }).setLegacyMode();
  const light = await axe().analyze();
  await page.emulateMedia({ colorScheme: "dark" });
  const dark = await axe().withRules("color-contrast").analyze();
  await page.emulateMedia({ colorScheme: "light" });
  const serious = [...light.violations, ...dark.violations]
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
  expect.soft(serious, page.url()).toEqual([]);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect.soft(overflow, `${page.url()} scrolls sideways`).toBeLessThanOrEqual(0);
}
