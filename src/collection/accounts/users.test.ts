import { expect, test } from "vitest";
import { openTestCollection } from "../collection.testing.ts";
import { addUser, changeUser, checkPassword } from "./users.ts";

test("a new password lets in a user who was locked out by wrong tries", async () => {
  const { collection, db } = await openTestCollection();
  const email = "ana@example.com";
  const { key } = await addUser(collection, { email, name: "Ana", role: "staff", password: "forgotten words" });
  await expect(checkPassword(collection, email, "a wrong guess")).rejects.toThrow(/wrong/);
  await db.updateTable("throttles").set({ count: 10 }).execute();
  await expect(checkPassword(collection, email, "a wrong guess")).rejects.toThrow(/Too many/);
  await changeUser(collection, key, { password: "remembered words" });
  expect(await checkPassword(collection, email, "remembered words")).toMatchObject({ key });
});
