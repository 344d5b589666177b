import type { Context, MiddlewareHandler } from "hono";
import { HTTPException } from "hono/http-exception";

const APP_POLICY =
  "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

const HEADERS = {
  "content-security-policy": APP_POLICY,
  "cache-control": "no-store",
  "x-content-type-options": "nosniff",
  "referrer-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
};
// Frozen, because the Node adapter writes a length into the object that a response is given.
export const JSON_HEADERS = Object.freeze({ ...HEADERS, "content-type": "application/json" });

/** Gives an answer the security headers that it has not set itself. */
export function secured(response: Response): Response {
  for (const [name, value] of Object.entries(HEADERS))
    if (!response.headers.has(name)) response.headers.set(name, value);
  return response;
}

// A page can point a name of its own at this machine, but not an address or "localhost".
const LOCAL_OR_ADDRESS = /^(localhost|[\d.]+|\[[\da-f:.]+\])(:\d+)?$/;

/** Refuses a request that came by a foreign name, and a change that a foreign page asked for. */
export function originGuard(publicUrl: URL | undefined): MiddlewareHandler {
  return (http, next) => {
    const host = http.req.header("host")?.toLowerCase() ?? new URL(http.req.url).host;
    if (host !== publicUrl?.host && !LOCAL_OR_ADDRESS.test(host)) {
      throw new HTTPException(403, {
        message: "This server does not answer to that name. Start it with --public-url.",
      });
    }
    if (http.req.method !== "GET" && http.req.method !== "HEAD" && isForeign(http, host, publicUrl)) {
      throw new HTTPException(403, { message: "Another site's page cannot change anything here." });
    }
    return next();
  };
}

/** Browsers send one of these headers with every such request. Programs send neither, and have no cookie to misuse. */
function isForeign(http: Context, host: string, publicUrl: URL | undefined): boolean {
  const origin = http.req.header("origin");
  if (origin !== undefined) return origin !== publicUrl?.origin && origin !== `http://${host}`;
  return (http.req.header("sec-fetch-site") ?? "same-origin") !== "same-origin";
}
