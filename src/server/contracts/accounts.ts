import { z } from "zod";
import { ADMIN, byKey, type Contracts, key, SIGNED_IN, STAFF, text, time } from "./contract.ts";

const role = z.enum(["admin", "staff", "customer"]);
const password = z.string().max(1024);
const newUser = z.object({ name: text(200, 1), email: text(254, 1), password });
const user = z.object({ key, name: z.string(), email: z.string(), role, createdAt: time }).meta({ id: "User" });
const apiKey = z.object({ key, name: z.string(), createdAt: time });

export const ACCOUNTS = {
  "GET /api/session": {
    summary: "Who is signed in",
    roles: "anyone",
    response: z.object({ user: user.nullable(), needsFirstAdmin: z.boolean(), registrationOpen: z.boolean() }),
  },
  "POST /api/session": { summary: "Sign in", roles: "anyone", body: newUser.omit({ name: true }), response: user },
  "DELETE /api/session": { summary: "Sign out", roles: "anyone" },
  "POST /api/setup": {
    summary: "Become the first admin, with the token of the link in the server's terminal",
    roles: "anyone",
    body: newUser.extend({ token: text(200) }),
    response: user,
  },
  "POST /api/register": {
    summary: "Become a customer, while registration is open",
    roles: "anyone",
    body: newUser,
    response: user,
  },
  "PUT /api/password": {
    summary: "Change your password, which ends your other sessions",
    roles: SIGNED_IN,
    body: z.object({ current: password, password }),
  },
  "GET /api/users": { summary: "List the users", roles: ADMIN, response: z.object({ users: z.array(user) }) },
  "POST /api/users": { summary: "Add a user", roles: ADMIN, body: newUser.extend({ role }), response: user },
  "PATCH /api/users/{key}": {
    summary: "Change a user's name, role or password",
    roles: ADMIN,
    params: byKey,
    body: z.object({ name: text(200, 1), role, password }).partial(),
    response: user,
  },
  "DELETE /api/users/{key}": { summary: "Remove a user", roles: ADMIN, params: byKey },
  "GET /api/keys": { summary: "List your API keys", roles: STAFF, response: z.object({ keys: z.array(apiKey) }) },
  "POST /api/keys": {
    summary: "Make an API key with your rights. Its secret is shown only now",
    roles: STAFF,
    body: z.object({ name: text(200, 1) }),
    response: apiKey.extend({ secret: z.string() }),
  },
  "DELETE /api/keys/{key}": { summary: "Revoke one of your API keys", roles: STAFF, params: byKey },
} as const satisfies Contracts;
