import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { stripes } from "../src/archive/archive.testing.ts";
import { expectAccessible, IN_BROWSER, openApp } from "./browser.ts";
import { runCli, tempFolder } from "./cli.ts";

const PHOTOS = `id,title,photographer,date,image,category
1,Red barn in winter,Ada Field,1941-10,1.jpg,Work > Farms
2,Red tractor,Ada Field,1942,2.jpg,Work > Farms
3,Red mill in winter,Ben Mill,1939,3.jpg,Work > Mills
4,Red street in winter,Ben Mill,1940,4.jpg,Towns > Streets
5,Barn dance in winter,Ada Field,1941,5.jpg,Work > Farms
`;

test(
  "a customer registers, keeps a profile, searches, orders, and downloads once staff have been paid",
  IN_BROWSER,
  async (context) => {
    const pictures = await Promise.all(
      [1, 2, 3, 4, 5].map(async (id) => [`${id}.jpg`, await stripes(30 * id).toBuffer()]),
    );
    const folder = tempFolder({ "photos.csv": PHOTOS, ...Object.fromEntries(pictures) });
    const data = tempFolder();
    expect(await runCli(["import", join(folder, "photos.csv"), "--data", data, "--no-sort"])).toMatchObject({
      status: 0,
    });
    const { page: staff, newPage } = await openApp(context, data);
    const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
    const follow = (page, name) => page.getByRole("link", { name }).first().click();

    await follow(staff, "Publishing");
    await press(staff, "Publish all: Kept");
    await press(staff, "Publish");
    await staff.getByRole("button", { name: "Unpublish: Red tractor" }).waitFor();
    await expectAccessible(staff);
    await follow(staff, "Add a licence type");
    await press(staff, "Add a licence type");
    await staff.getByLabel("Name").fill("Editorial");
    await staff.getByLabel("Terms").fill("One article.");
    await staff.getByLabel("Price before tax").fill("40.10");
    await staff.getByLabel("Tax, in percent").fill("10");
    await press(staff, "Save");
    await staff.getByText("€40.10").waitFor();
    await follow(staff, "Storefront");
    await staff.getByLabel("Anyone may register").check();
    await staff.getByLabel("How to pay").fill("Transfer to account 1234.");
    await press(staff, "Save");
    await staff.getByText("Saved.").waitFor();

    const page = await newPage({ width: 390, height: 800 });
    await page.goto("/archive");
    await follow(page, "Create an account");
    await page.getByLabel("Name").fill("Buyer");
    await page.getByLabel("Email").fill("buyer@example.org");
    await page.getByLabel("Password").fill("a customer's password");
    await press(page, "Create an account");
    await page.getByRole("heading", { name: "Recently added" }).waitFor();
    await expectAccessible(page);

    await follow(page, "Choose categories");
    await page.getByLabel("Farms", { exact: true }).click();
    await page.getByRole("button", { name: "Remove: Work › Farms" }).waitFor();
    await page.getByLabel("Towns", { exact: true }).and(page.getByRole("checkbox")).click();
    await press(page, "Add a saved search");
    await page.getByLabel("Label").fill("Cold");
    await page.getByLabel("Keywords").fill("winter");
    await press(page, "Save");
    await page.getByRole("link", { name: "Cold" }).waitFor();
    await expectAccessible(page);

    await press(page, "Advanced search");
    const form = page.getByRole("dialog");
    await form.getByLabel("Keywords").fill("red");
    await form.getByLabel("Category", { exact: true }).selectOption("Work");
    await form.getByLabel("Only my categories").check();
    await form.getByLabel("Saved search").selectOption("Cold");
    await expectAccessible(page);
    await press(form, "Search");
    await page.getByRole("heading", { name: "1 result" }).waitFor();
    await press(page, "Filters");
    await expectAccessible(page);

    await follow(page, "Red barn in winter");
    await page.getByText("1941-10", { exact: true }).waitFor();
    await press(page, "Add to basket");
    await expectAccessible(page);
    await follow(page, "In your basket");
    await page.getByLabel("Address").fill("1 Long Road");
    await expectAccessible(page);
    await press(page, "Order and pay by invoice");
    await page.getByText("Transfer to account 1234.").waitFor();
    expect(await page.getByRole("link", { name: "Download" }).count()).toBe(0);

    await follow(staff, "Orders");
    await press(staff, "Mark as paid");
    await staff.getByRole("heading", { name: "Has €44.11 arrived for order 1?" }).waitFor();
    await press(staff, "Yes, it is paid");
    await staff.getByRole("link", { name: "Receipt" }).waitFor();
    await expectAccessible(staff);
    await follow(staff, "Sales");
    await staff.getByRole("row", { name: "Ada Field 1 €40.10" }).waitFor();

    await press(page, "Español");
    await page.reload();
    const [download] = await Promise.all([page.waitForEvent("download"), follow(page, "Descargar")]);
    const files = unzipSync(readFileSync(await download.path()));
    expect(Buffer.from(files["1.jpg"])).toEqual(readFileSync(join(folder, "1.jpg")));
    expect(String(Buffer.from(files["1.credit.txt"]))).toContain("Ada Field");
    await expectAccessible(page);
    await page.goto(await page.getByRole("link", { name: "Recibo de licencia" }).getAttribute("href"));
    expect(await page.locator("main").innerText()).toMatch(/1 Long Road.*One article.*44,11/s);
  },
);
