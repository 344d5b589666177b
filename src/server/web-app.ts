import { readFile } from "node:fs/promises";
import type { Context } from "hono";
import { getMimeType } from "hono/utils/mime";
import { NotFoundError } from "../collection/errors.ts";
import { packageFile } from "../io/package-file.ts";
import { secured } from "./guards.ts";

const BUILT_FILE = /^\/(assets\/)?\w[\w.-]*\.\w+$/;

/** The app's built files. Any other path is one of its pages. */
export async function serveWebApp({ req: { path } }: Context): Promise<Response> {
  const file = BUILT_FILE.test(path) ? path : "/index.html";
  const bytes = await readFile(packageFile("dist/web", file)).catch(() =>
    Promise.reject(new NotFoundError("There is no such file.")),
  );
  const caching = file.startsWith("/assets/") ? "public, max-age=31536000, immutable" : "no-cache";
  return secured(
    new Response(bytes, {
      headers: { "content-type": getMimeType(file) ?? "application/octet-stream", "cache-control": caching },
    }),
  );
}
