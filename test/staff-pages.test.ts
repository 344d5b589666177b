import { expect, test } from "vitest";
import { callApi, expectAccessible, IN_BROWSER, jobsEnded, openApp, pickCategory } from "./browser.ts";

const COLLEAGUE = { name: "Colleague", email: "colleague@example.org", password: "another long password" };

async function openExample(context, precision = 0.95) {
  const app = await openApp(context);
  await callApi(app.page, "PATCH", "/api/preferences", { precision });
  await app.page.getByRole("button", { name: "Use the example catalogue" }).click();
  await app.page.waitForURL("**/import?job=*");
  await jobsEnded(app.page);
  await callApi(app.page, "PATCH", "/api/preferences", { learnInBackground: false });
  return app;
}

test("no decision is lost to a colleague, a dropped connection or a reload", IN_BROWSER, async (context) => {
  // A high bar leaves items to review, however good the model is.
  const { page, newPage } = await openExample(context, 0.999);
  const [first, second] = (await callApi(page, "GET", "/api/review")).items;
  const stored = ({ key }) => callApi(page, "GET", `/api/items/${key}`);
  const choose = (person, name) => pickCategory(person, `/${name}`);

  await page.goto("/staff/users");
  await page.getByRole("button", { name: "Add a user" }).click();
  await page.getByLabel("Name").fill(COLLEAGUE.name);
  await page.getByLabel("Email").fill(COLLEAGUE.email);
  await page.getByLabel("First password").fill(COLLEAGUE.password);
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await page.getByText(COLLEAGUE.email).waitFor();

  const other = await newPage();
  await other.goto("/staff/review");
  await other.getByLabel("Email").fill(COLLEAGUE.email);
  await other.getByLabel("Password").fill(COLLEAGUE.password);
  await expectAccessible(other);
  await other.keyboard.press("Enter");
  await page.goto("/staff/review");
  for (const person of [page, other]) await person.getByText(first.id).waitFor();

  await choose(other, "sofas");
  await expect.poll(async () => (await stored(first)).status).toBe("kept");
  await choose(page, "kettles");
  const notice = page.getByRole("alert");
  await notice.getByText("Colleague had just chosen Furniture > Sofas").waitFor();
  await expectAccessible(page);

  await page.route("**/api/decisions", (route) => route.abort());
  await choose(page, "vases");
  await notice.getByText("1 decision not saved").waitFor();
  await page.unrouteAll();
  page.once("dialog", (dialog) => dialog.accept());
  await page.reload();
  await notice.getByRole("button", { name: "Save again" }).click();
  await notice.getByRole("button", { name: "Use mine" }).click();

  await expect.poll(async () => (await stored(first)).category.path).toBe("Kitchen > Tea & Coffee > Kettles");
  expect((await stored(first)).history.map(({ author }) => author)).toContain("Colleague");
  await expect.poll(() => stored(second)).toMatchObject({ status: "kept", category: { path: "Decor > Vases" } });
});

test("a group is confirmed without the item left out, and undone", IN_BROWSER, async (context) => {
  const { page } = await openExample(context);
  const kept = async () => (await callApi(page, "GET", "/api/overview")).statuses.kept;
  await page.goto("/staff/review/groups?status=suggested");
  await page.locator(".tile").first().waitFor();
  const shown = await page.locator(".tile").count();
  for (const key of ["ArrowRight", "ArrowRight", "Space"]) await page.keyboard.press(key);
  await expectAccessible(page);
  await page.keyboard.press("c");
  await page.getByText(`${shown - 1} items kept`).waitFor();
  expect(await kept()).toBe(216 + shown - 1);
  await page.keyboard.press("u");
  await expect.poll(kept).toBe(216);
});

test(
  "categories are added, renamed, moved, merged, split and defined from the keyboard",
  IN_BROWSER,
  async (context) => {
    const { page } = await openApp(context);
    const dialog = page.getByRole("dialog");
    const press = (name) => page.getByRole("button", { name, exact: true }).last().press("Enter");
    const submit = async (name) => {
      await press(name);
      await dialog.first().waitFor({ state: "detached" });
    };
    const find = async (name) => {
      await page.getByRole("combobox").focus();
      await pickCategory(page, name);
      await page.getByRole("treeitem", { name, selected: true }).waitFor();
    };

    await page.goto("/staff/taxonomy");
    await press("Add many");
    await press("Type a list");
    await page.keyboard.insertText("Home > Lamps\nHome > Lights\nHome > Seats\nGarden > Pots &amp; <img");
    await submit("Use these");
    await find("Lamps");
    await expectAccessible(page);
    await press("Merge");
    await pickCategory(page, "lights");
    await submit("Merge");
    await press("Rename");
    await page.getByLabel("Name", { exact: true }).fill("Lighting");
    await submit("Rename");
    await page.getByLabel("Definition").fill("Anything that shines");
    await press("Save the definition");
    await page.getByText("The definition is saved").waitFor();
    await find("Seats");
    await press("Split");
    await page.keyboard.insertText("Chairs\nBenches\n");
    await submit("Split");
    await find("Benches");
    await press("Move");
    await page.keyboard.type("garden");
    await expectAccessible(page);
    await page.keyboard.press("Enter");
    await submit("Move");
    await page.getByRole("tree").press("ArrowLeft");
    await page.getByRole("treeitem", { name: "Garden", selected: true }).waitFor();
    await press("Add under it");
    await page.keyboard.type("Hoses");
    await submit("Add");

    await page.getByRole("treeitem", { name: "Pots &amp; <img" }).waitFor();
    const { categories } = await callApi(page, "GET", "/api/categories");
    expect(categories.map(({ path }) => path).sort()).toEqual([
      "Garden",
      "Garden > Benches",
      "Garden > Hoses",
      "Garden > Pots &amp; <img",
      "Home",
      "Home > Chairs",
      "Home > Lighting",
    ]);
    expect(categories.find(({ name }) => name === "Lighting").definition).toBe("Anything that shines");
  },
);

test(
  "every page in the navigation is accessible at phone width, and says so when it cannot load",
  IN_BROWSER,
  async (context) => {
    const { page } = await openExample(context);
    for (const kind of ["doubts", "report"]) await callApi(page, "POST", "/api/jobs", { kind });
    await jobsEnded(page);
    const links = page.getByRole("navigation", { name: "Main" }).getByRole("link");
    const paths = await links.evaluateAll((all) => all.map((link) => link.getAttribute("href")));
    expect(paths).toContain("/staff/evaluation");
    await page.setViewportSize({ width: 375, height: 740 });
    for (const path of new Set([...paths, "/staff/items?view=grid&status=kept&item=1"])) {
      await page.goto(path);
      await page.locator("h1").waitFor();
      await expectAccessible(page);
      expect.soft(await page.locator(".failed").allInnerTexts(), path).toEqual([]);
    }

    await page.route("**/api/items?*", (route) => route.abort());
    await page.goto("/staff/items?q=linden");
    await page.getByText("The server does not answer").waitFor();
    await page.unrouteAll();
    await page.getByRole("button", { name: "Try again" }).click();
    await page.getByRole("link", { name: "Linden seat" }).first().waitFor();
  },
);
