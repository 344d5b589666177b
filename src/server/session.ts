import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { endSession, issueToken, LIFETIME_MS, tokenUser, type User } from "../collection/accounts/tokens.ts";
import type { Call, Services } from "./route.ts";

const COOKIE = "shelfmark_session";

export async function identify(http: Context, { collection, recent }: Services): Promise<User | undefined> {
  const key = /^bearer +(\S+)$/i.exec(http.req.header("authorization") ?? "")?.[1];
  if (key) return recent.get(`key ${key}`, () => tokenUser(collection.db, "key", key));
  const session = getCookie(http, COOKIE);
  return session ? tokenUser(collection.db, "session", session) : undefined;
}

export async function signIn(
  { http, collection, publicUrl }: Pick<Call, "http" | "collection" | "publicUrl">,
  user: User,
): Promise<User> {
  const { secret } = await issueToken(collection, "session", user.key);
  const secure = publicUrl?.protocol === "https:";
  setCookie(http, COOKIE, secret, {
    httpOnly: true,
    sameSite: "Lax",
    path: "/",
    secure,
    maxAge: LIFETIME_MS.session / 1000,
  });
  return user;
}

export async function signOut({ http, collection }: Pick<Call, "http" | "collection">): Promise<void> {
  const secret = deleteCookie(http, COOKIE, { path: "/" });
  if (secret) await endSession(collection, secret);
}

/** Behind a trusted proxy, the address that the proxy added last. */
export function clientAddress({ http, trustProxy }: Pick<Call, "http" | "trustProxy">): string {
  const forwarded = trustProxy ? http.req.header("x-forwarded-for")?.split(",").at(-1)?.trim().slice(0, 64) : undefined;
  return forwarded ?? (http.env as HttpBindings | undefined)?.incoming.socket.remoteAddress ?? "";
}
