import { createHash, randomBytes } from "node:crypto";
import type { Collection } from "../collection.ts";
import { found } from "../errors.ts";
import type { Db } from "../store/dialect.ts";
import type { Row } from "../store/tables.ts";

type Kind = Row<"tokens">["kind"];
export type User = Omit<Row<"users">, "passwordHash">;
export type ApiKey = Pick<Row<"tokens">, "key" | "name" | "createdAt">;

const DAY_MS = 86_400_000;
export const LIFETIME_MS = { session: 30 * DAY_MS, setup: DAY_MS, key: undefined };

/** A secret has 256 random bits, so a fast hash keeps it safe. */
export function hashSecret(secret: string): string {
  return createHash("sha256").update(secret).digest("base64url");
}

export function issueToken(
  collection: Collection,
  kind: Kind,
  userKey: number | null,
  name = "",
): Promise<ApiKey & { secret: string }> {
  const secret = `${kind === "key" ? "shelfmark_" : ""}${randomBytes(32).toString("base64url")}`;
  const lifetime = LIFETIME_MS[kind];
  return collection.write(async ({ tx, now }) => {
    await tx.deleteFrom("tokens").where("expiresAt", "<", now).execute();
    const token = {
      kind,
      hash: hashSecret(secret),
      userKey,
      name,
      createdAt: now,
      expiresAt: lifetime ? now + lifetime : null,
    };
    return {
      ...(await tx
        .insertInto("tokens")
        .values(token)
        .returning(["key", "name", "createdAt"])
        .executeTakeFirstOrThrow()),
      secret,
    };
  });
}

export function tokenUser(db: Db, kind: Kind, secret: string): Promise<User | undefined> {
  return db
    .selectFrom("tokens")
    .innerJoin("users", "users.key", "userKey")
    .select(["users.key", "users.name", "email", "role", "users.createdAt"])
    .where("hash", "=", hashSecret(secret))
    .where("kind", "=", kind)
    .where((it) => it.or([it("expiresAt", "is", null), it("expiresAt", ">", Date.now())]))
    .executeTakeFirst();
}

export async function endSession(collection: Collection, secret: string): Promise<void> {
  await collection.write(({ tx }) => tx.deleteFrom("tokens").where("hash", "=", hashSecret(secret)).execute());
}

export function listKeys(db: Db, userKey: number): Promise<ApiKey[]> {
  return db
    .selectFrom("tokens")
    .select(["key", "name", "createdAt"])
    .where("userKey", "=", userKey)
    .where("kind", "=", "key")
    .orderBy("key")
    .execute();
}

export function revokeKey(collection: Collection, userKey: number, key: number): Promise<unknown> {
  return collection.write(async ({ tx }) =>
    found(
      await tx
        .deleteFrom("tokens")
        .where((it) => it.and({ key, userKey, kind: "key" }))
        .returning("key")
        .executeTakeFirst(),
      "key",
    ),
  );
}
