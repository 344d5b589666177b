import { InputError } from "../../catalog/errors.ts";
import type { Collection } from "../collection.ts";
import { ConflictError, found } from "../errors.ts";
import type { Db } from "../store/dialect.ts";
import type { Role } from "../store/tables.ts";
import { hashPassword, verifyPassword } from "./passwords.ts";
import { forgive, throttle } from "./throttle.ts";
import { hashSecret, type User } from "./tokens.ts";

export interface NewUser {
  readonly email: string;
  readonly name: string;
  readonly role: Role;
  readonly password: string;
}

export class WrongPasswordError extends InputError {}

const USER = ["key", "email", "name", "role", "createdAt"] as const;
const WRONG_TRIES = 10;
export const TRIES_PERIOD_MS = 15 * 60_000;

function canonical(email: string): string {
  return email.trim().normalize("NFC").toLowerCase();
}

function passwordTries(email: string): string {
  return `password ${canonical(email)}`;
}

export function listUsers(db: Db): Promise<User[]> {
  return db.selectFrom("users").select(USER).orderBy("key").execute();
}

export async function findUser(db: Db, email: string): Promise<User> {
  return found(
    await db.selectFrom("users").select(USER).where("email", "=", canonical(email)).executeTakeFirst(),
    `user as ${email}`,
  );
}

export async function hasAdmin(db: Db): Promise<boolean> {
  return (
    (await db.selectFrom("users").select("key").where("role", "=", "admin").limit(1).executeTakeFirst()) !== undefined
  );
}

/** With `setupToken`, it works only for the first admin, with a token that a server printed. */
export async function addUser(
  collection: Collection,
  { name, role, password, ...user }: NewUser,
  setupToken?: string,
): Promise<User> {
  const email = canonical(user.email);
  if (!/^[^\s@]+@[^\s@]+$/.test(email)) throw new InputError(`"${user.email}" is not an email address.`);
  const checkToken = async (db: Db): Promise<void> => {
    if (setupToken === undefined) return;
    const tokens = db
      .selectFrom("tokens")
      .select("key")
      .where("kind", "=", "setup")
      .where("expiresAt", ">", Date.now());
    if (await tokens.where("hash", "=", hashSecret(setupToken)).executeTakeFirst()) return;
    throw new InputError("This link has been used or has run out. Sign in, or restart the server for a new one.");
  };
  await checkToken(collection.db);
  const passwordHash = await hashPassword(password);
  return collection.write(async ({ tx, now }) => {
    await checkToken(tx);
    if (role === "admin") await tx.deleteFrom("tokens").where("kind", "=", "setup").execute();
    const insert = tx.insertInto("users").values({ email, name, role, passwordHash, createdAt: now });
    const added = await insert
      .onConflict((conflict) => conflict.doNothing())
      .returning(USER)
      .executeTakeFirst();
    if (!added) throw new ConflictError(`${email} has an account already.`);
    return added;
  });
}

/** A new password ends the user's sessions, and works at once however often the old one was tried. */
export async function changeUser(
  collection: Collection,
  key: number,
  { password, name, role }: Partial<Omit<NewUser, "email">>,
): Promise<User> {
  const passwordHash = password === undefined ? undefined : await hashPassword(password);
  return collection.write(async ({ tx }) => {
    if (role && role !== "admin") await keepAnAdmin(tx, key);
    if (passwordHash) await tx.deleteFrom("tokens").where("userKey", "=", key).where("kind", "=", "session").execute();
    if (role === "admin") await tx.deleteFrom("tokens").where("kind", "=", "setup").execute();
    const update = tx.updateTable("users").set((it) => ({ name: name ?? it.ref("name"), role, passwordHash }));
    const user = found(await update.where("key", "=", key).returning(USER).executeTakeFirst(), "user");
    if (passwordHash) await tx.deleteFrom("throttles").where("name", "=", passwordTries(user.email)).execute();
    return user;
  });
}

/** Their decisions stay in the history, under their name. */
export function removeUser(collection: Collection, key: number): Promise<void> {
  return collection.write(async (write) => {
    const { tx } = write;
    await keepAnAdmin(tx, key);
    for (const extension of collection.extensions) await extension.onUserRemoved?.(write, key);
    await tx.deleteFrom("tokens").where("userKey", "=", key).execute();
    found(await tx.deleteFrom("users").where("key", "=", key).returning("key").executeTakeFirst(), "user");
  });
}

export async function checkPassword(collection: Collection, email: string, password: string): Promise<User> {
  const tries = passwordTries(email);
  await throttle(collection, tries, WRONG_TRIES, TRIES_PERIOD_MS);
  const stored = await collection.db
    .selectFrom("users")
    .selectAll()
    .where("email", "=", canonical(email))
    .executeTakeFirst();
  if (!(await verifyPassword(password, stored?.passwordHash)) || !stored)
    throw new WrongPasswordError("The email address or the password is wrong.");
  await forgive(collection, tries);
  const { passwordHash: _, ...user } = stored;
  return user;
}

async function keepAnAdmin(db: Db, leaving: number): Promise<void> {
  const admins = await db.selectFrom("users").select("key").where("role", "=", "admin").execute();
  if (admins.length === 1 && admins[0].key === leaving)
    throw new ConflictError("This is the only admin. Make another one first.");
}
