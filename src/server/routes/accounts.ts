import { HTTPException } from "hono/http-exception";
import { forgive, throttle } from "../../collection/accounts/throttle.ts";
import { issueToken, listKeys, revokeKey } from "../../collection/accounts/tokens.ts";
import {
  addUser,
  changeUser,
  checkPassword,
  hasAdmin,
  listUsers,
  removeUser,
  TRIES_PERIOD_MS,
  WrongPasswordError,
} from "../../collection/accounts/users.ts";
import { readSetting } from "../../collection/settings.ts";
import type { Db } from "../../collection/store/dialect.ts";
import { ACCOUNTS } from "../contracts/accounts.ts";
import { implement, type Route } from "../route.ts";
import { clientAddress, signIn, signOut } from "../session.ts";

const TRIES_AN_ADDRESS = 100;
const REGISTRATIONS_AN_ADDRESS = 20;

async function registrationOpen(db: Db): Promise<boolean> {
  return (await readSetting(db, "registrationOpen")) === true;
}

export const accountRoutes: Route[] = implement("Accounts", ACCOUNTS, {
  "GET /api/session": async ({ user, collection: { db } }) => ({
    user: user ?? null,
    needsFirstAdmin: !(await hasAdmin(db)),
    registrationOpen: await registrationOpen(db),
  }),

  async "POST /api/session"(call) {
    const { collection, body } = call;
    const tries = `sign-in ${clientAddress(call)}`;
    await throttle(collection, tries, TRIES_AN_ADDRESS, TRIES_PERIOD_MS);
    const user = await checkPassword(collection, body.email, body.password).catch((error) => {
      throw error instanceof WrongPasswordError ? new HTTPException(401, { message: error.message }) : error;
    });
    await forgive(collection, tries);
    return signIn(call, user);
  },

  "DELETE /api/session": signOut,

  "POST /api/setup": async (call) =>
    signIn(call, await addUser(call.collection, { ...call.body, role: "admin" }, call.body.token)),

  async "POST /api/register"(call) {
    const { collection, body } = call;
    if (!(await registrationOpen(collection.db))) throw new HTTPException(403, { message: "Registration is closed." });
    await throttle(collection, `register ${clientAddress(call)}`, REGISTRATIONS_AN_ADDRESS, TRIES_PERIOD_MS);
    return signIn(call, await addUser(collection, { ...body, role: "customer" }));
  },

  async "PUT /api/password"(call) {
    const { collection, user, body } = call;
    await checkPassword(collection, user.email, body.current);
    await signIn(call, await changeUser(collection, user.key, { password: body.password }));
  },

  "GET /api/users": async ({ collection }) => ({ users: await listUsers(collection.db) }),
  "POST /api/users": ({ collection, body }) => addUser(collection, body),
  "PATCH /api/users/{key}": ({ collection, params, body }) => changeUser(collection, params.key, body),
  "DELETE /api/users/{key}": ({ collection, params }) => removeUser(collection, params.key),

  "GET /api/keys": async ({ collection, user }) => ({ keys: await listKeys(collection.db, user.key) }),
  "POST /api/keys": ({ collection, user, body }) => issueToken(collection, "key", user.key, body.name),
  "DELETE /api/keys/{key}": ({ collection, user, params }) => revokeKey(collection, user.key, params.key),
});
