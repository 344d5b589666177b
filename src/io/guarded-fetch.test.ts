import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { guardedFetch } from "./guarded-fetch.ts";
import { REQUESTS_PER_HOST } from "./host-queue.ts";
import { serveOnLoopback } from "./loopback.testing.ts";
import { retryAfterMs } from "./request.ts";

const options = { allowPrivate: () => true, maxBytes: 1000, timeoutMs: 30_000, maxWaitMs: 5000 };

test.each(["127.0.0.1", "localhost"])("%s is refused before anything is sent", async (host) => {
  const { port, requests } = await serveOnLoopback((_, response) => response.end("secret"));
  await guardedFetch(`http://${host}:${port}/allowed`, options);
  const guarded = guardedFetch(`http://${host}:${port}/`, { ...options, allowPrivate: () => false });
  await expect(guarded).rejects.toThrow("--allow-private-hosts");
  expect(requests).toEqual(["/allowed"]);
});

test("a redirect is checked like the first URL", async () => {
  const inner = await serveOnLoopback((_, response) => response.end("secret"));
  const outer = await serveOnLoopback((_, response) => response.writeHead(302, { location: inner.origin }).end());
  const allowPrivate = (url: URL) => url.origin === outer.origin;
  await expect(guardedFetch(outer.origin, { ...options, allowPrivate })).rejects.toThrow("private address");
  expect(inner.requests).toEqual([]);
  expect(String((await guardedFetch(outer.origin, options)).body)).toBe("secret");
});

test.each([
  ["/again", "redirects more than 10 times"],
  ["data:text/plain,x", "only http and https"],
])("a redirect to %s is refused", async (location, reason) => {
  const { origin } = await serveOnLoopback((_, response) => response.writeHead(301, { location }).end());
  await expect(guardedFetch(origin, options)).rejects.toThrow(reason);
});

test.each(["/declared", "/streamed", "/zipped"])("a %s body over the limit is refused", async (path) => {
  const { origin } = await serveOnLoopback(({ url }, response) => {
    if (url === "/declared") response.writeHead(200, { "content-length": 1e9 }).flushHeaders();
    else if (url === "/streamed") response.write(Buffer.alloc(2000));
    else response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(Buffer.alloc(100_000)));
  });
  await expect(guardedFetch(origin + path, options)).rejects.toThrow("over the limit");
});

test("a reply that never ends times out", async () => {
  const { origin } = await serveOnLoopback((_, response) => response.write("x"));
  await expect(guardedFetch(origin, { ...options, timeoutMs: 50 })).rejects.toThrow("timed out");
});

test("a passing fault is tried again, and a missing file is not", async () => {
  const { origin, requests } = await serveOnLoopback(({ url }, response) => {
    response.writeHead(url === "/gone" ? 404 : requests.length === 1 ? 503 : 200).end("body");
  });
  expect(String((await guardedFetch(`${origin}/busy`, options)).body)).toBe("body");
  await expect(guardedFetch(`${origin}/gone`, options)).rejects.toThrow("404 Not Found");
  expect(requests).toEqual(["/busy", "/busy", "/gone"]);
});

test("nothing more goes to a host that asks for a long wait", async () => {
  const { origin, requests } = await serveOnLoopback((_, response) => {
    response.writeHead(429, { "retry-after": "3600" }).end();
  });
  for (const path of ["/a", "/b"]) await expect(guardedFetch(origin + path, options)).rejects.toThrow("asks to wait");
  expect(requests).toEqual(["/a"]);
});

test("Retry-After is read as seconds or as a date", () => {
  const now = Date.UTC(2030, 0, 1);
  const waits = ["7", "Tue, 01 Jan 2030 00:01:00 GMT", "soon", ""].map((header) => retryAfterMs(header, now));
  expect(waits).toEqual([7000, 60_000, undefined, undefined]);
});

test("a host gets a limited number of requests at once", async () => {
  const held = [];
  let most = 0;
  const answerAll = () => {
    for (const response of held.splice(0)) response.end();
  };
  const { origin } = await serveOnLoopback((_, response) => {
    most = Math.max(most, held.push(response));
    // The wait only gives a request past the limit the time to show.
    if (held.length === REQUESTS_PER_HOST) setTimeout(answerAll, 20);
  });
  await Promise.all(Array.from({ length: 3 * REQUESTS_PER_HOST }, () => guardedFetch(origin, options)));
  expect(most).toBe(REQUESTS_PER_HOST);
});

test("a host that keeps dropping connections is left alone", async () => {
  const { origin, requests } = await serveOnLoopback((request) => request.destroy());
  const results = await Promise.allSettled(Array.from({ length: 500 }, () => guardedFetch(origin, options)));
  expect(results.every(({ status }) => status === "rejected")).toBe(true);
  expect(requests.length).toBeLessThan(200);
});
