import { issueToken } from "../collection/accounts/tokens.ts";
import { openTestCollection } from "../collection/collection.testing.ts";
import { openFeatures } from "../signals/open-features.ts";
import { createApp } from "./app.ts";
import { Recent } from "./recent.ts";

/** The API on an empty collection, called without a socket. */
export async function openTestApp(settings = {}) {
  const opened = await openTestCollection();
  const { collection, db } = opened;
  const runtime = { ...opened.runtime, pictureFolders: [] };
  const app = createApp({ collection, runtime, features: openFeatures(runtime), recent: new Recent(), ...settings });

  const caller = (own) => async (route, body, headers) => {
    const [method, path] = route.split(" ");
    const sent =
      body === undefined || typeof body === "string" || body instanceof Uint8Array ? body : JSON.stringify(body);
    const response = await app.request(path, { method, body: sent, headers: { ...own, ...headers } });
    const isJson = response.headers.get("content-type")?.includes("json");
    return {
      status: response.status,
      headers: response.headers,
      body: await (isJson ? response.json() : response.text()),
    };
  };
  async function as(role) {
    const user = { email: `${role}@example.com`, name: role, role, passwordHash: "", createdAt: 0 };
    const { key } = await db.insertInto("users").values(user).returning("key").executeTakeFirst();
    return caller({ authorization: `Bearer ${(await issueToken(collection, "key", key)).secret}` });
  }
  return { ...opened, app, as, anyone: caller({}) };
}
