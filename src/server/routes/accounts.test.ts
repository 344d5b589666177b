import { expect, test } from "vitest";
import { issueToken } from "../../collection/accounts/tokens.ts";
import { addUser } from "../../collection/accounts/users.ts";
import { openTestApp } from "../app.testing.ts";

const ANA = { name: "Ana", email: "ana@example.com", password: "a long password" };
const cookieOf = ({ headers }) => ({ cookie: headers.get("set-cookie").split(";")[0] });

test("the setup link makes one admin, once, and only hashes are stored", async () => {
  const { collection, db, anyone } = await openTestApp({ publicUrl: new URL("https://shelf.example.com") });
  const { secret: token } = await issueToken(collection, "setup", null);
  expect((await anyone("POST /api/setup", { ...ANA, token: "guess" })).status).toBe(400);
  const made = await anyone("POST /api/setup", { ...ANA, token });
  expect(made.headers.get("set-cookie")).toMatch(/HttpOnly; Secure; SameSite=Lax/);
  expect((await anyone("POST /api/setup", { ...ANA, email: "eve@example.com", token })).status).toBe(400);
  expect((await anyone("GET /api/session", undefined, cookieOf(made))).body.user.role).toBe("admin");
  const key = await anyone("POST /api/keys", { name: "feed" }, cookieOf(made));
  const stored = JSON.stringify([
    await db.selectFrom("users").selectAll().execute(),
    await db.selectFrom("tokens").selectAll().execute(),
  ]);
  for (const secret of [ANA.password, key.body.secret, cookieOf(made).cookie.split("=")[1]])
    expect(stored).not.toContain(secret);
  expect((await anyone("DELETE /api/users/1", undefined, cookieOf(made))).body.error).toMatch(/only admin/);
});

test("signing out, a new password and revoking a key each end access at once", async () => {
  const { collection, anyone } = await openTestApp();
  await addUser(collection, { ...ANA, role: "staff" });
  const signIn = async () => cookieOf(await anyone("POST /api/session", { ...ANA, email: " Ana@Example.com" }));
  const status = async (headers) => (await anyone("GET /api/jobs", undefined, headers)).status;
  const [first, second, third] = [await signIn(), await signIn(), await signIn()];
  await anyone("DELETE /api/session", undefined, first);
  expect([await status(first), await status(second)]).toEqual([401, 200]);
  const renewed = cookieOf(
    await anyone("PUT /api/password", { current: ANA.password, password: "another password" }, third),
  );
  expect([await status(second), await status(renewed)]).toEqual([401, 200]);
  const { key, secret } = (await anyone("POST /api/keys", { name: "feed" }, renewed)).body;
  expect(await status({ authorization: `Bearer ${secret}` })).toBe(200);
  await anyone(`DELETE /api/keys/${key}`, undefined, renewed);
  expect(await status({ authorization: `Bearer ${secret}` })).toBe(401);
});

test("after ten wrong passwords even the right one has to wait", async () => {
  const { collection, anyone } = await openTestApp();
  await addUser(collection, { ...ANA, role: "staff" });
  const tries = await Promise.all(
    Array.from({ length: 10 }, () => anyone("POST /api/session", { ...ANA, password: "wrong" })),
  );
  expect(tries.map(({ status }) => status)).toEqual(Array(10).fill(401));
  expect((await anyone("POST /api/session", ANA)).status).toBe(429);
});

test("registration is closed at first", async () => {
  const { anyone } = await openTestApp();
  expect((await anyone("POST /api/register", ANA)).status).toBe(403);
});
