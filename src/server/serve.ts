import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { withCollection } from "../archive/open.ts";
import { InputError } from "../catalog/errors.ts";
import { issueToken } from "../collection/accounts/tokens.ts";
import { hasAdmin } from "../collection/accounts/users.ts";
import type { CollectionOptions } from "../collection/collection.ts";
import { removeStaleFiles } from "../collection/housekeeping.ts";
import { checkSharedFolder } from "../collection/shared-folder.ts";
import { type RuntimeOptions, withRuntime } from "../io/runtime.ts";
import { openFeatures } from "../signals/open-features.ts";
import { runJobThread } from "../worker/job-thread.ts";
import { createApp } from "./app.ts";
import { serveArchive } from "./archive/lifetime.ts";
import { Recent } from "./recent.ts";

export interface ServeOptions extends CollectionOptions, RuntimeOptions {
  /** Defaults to 127.0.0.1. */
  readonly host?: string;
  /** Defaults to 3000; 0 takes a free one. */
  readonly port?: number;
  /** Where people reach it, when that is by a name or through a proxy. */
  readonly publicUrl?: string;
  /** Takes a client's address from X-Forwarded-For. */
  readonly trustProxy?: boolean;
  /** False leaves the jobs to other processes. */
  readonly jobs?: boolean;
  /** `setupUrl` makes the first admin, and is given while there is none. */
  readonly onListening?: (urls: { url: string; setupUrl?: string }) => void;
}

const GRACE_MS = 5000;
// Longer than clients and proxies keep an idle connection, so that none sends a request into one that is closing.
const KEEP_ALIVE_MS = 130_000;
const UPLOAD_MS = 3_600_000;
const DAY_MS = 86_400_000;

/** Serves the API and the app, and runs the jobs, until the signal aborts. */
export async function serve(options: ServeOptions = {}): Promise<void> {
  const { host = "127.0.0.1", port = 3000, trustProxy = false } = options;
  if (options.publicUrl !== undefined && !(/^https?:/.test(options.publicUrl) && URL.canParse(options.publicUrl))) {
    throw new InputError("--public-url takes a whole address, such as https://shelf.example.com.");
  }
  const publicUrl = options.publicUrl === undefined ? undefined : new URL(options.publicUrl);
  const failed = new AbortController();
  const signal = AbortSignal.any([failed.signal, ...(options.signal ? [options.signal] : [])]);

  await withCollection(options, (collection) =>
    withRuntime({ ...options, onProgress: undefined }, async (open) => {
      await checkSharedFolder(collection);
      const runtime = { ...open, pictureFolders: [] };
      const services = {
        collection,
        runtime,
        features: openFeatures(runtime),
        recent: new Recent(),
        publicUrl,
        trustProxy,
      };
      const server = createServer(
        { requestTimeout: UPLOAD_MS, keepAliveTimeout: KEEP_ALIVE_MS },
        getRequestListener(createApp(services).fetch),
      );
      await once(server.listen(port, host), "listening").catch(({ code, message }) => {
        throw new InputError(
          code === "EADDRINUSE"
            ? `Port ${port} is taken. Choose another with --port.`
            : `Cannot listen on ${host}, port ${port}: ${message}`,
        );
      });
      const tidy = (): Promise<void> =>
        removeStaleFiles(collection).catch((error) => runtime.notice(`Old files could not be removed: ${error}`));
      const daily = setInterval(tidy, DAY_MS);
      const background = [
        serveArchive(services, signal),
        tidy(),
        options.jobs === false ? undefined : runJobThread(options, signal),
      ];
      try {
        const shown = ["127.0.0.1", "0.0.0.0", "::"].includes(host)
          ? "127.0.0.1"
          : host.includes(":")
            ? `[${host}]`
            : host;
        const url = publicUrl?.origin ?? `http://${shown}:${(server.address() as AddressInfo).port}`;
        const token = (await hasAdmin(collection.db)) ? undefined : await issueToken(collection, "setup", null);
        options.onListening?.({ url, setupUrl: token && `${url}/setup#token=${token.secret}` });
        await Promise.all([...background, signal.aborted || once(signal, "abort")]);
      } finally {
        failed.abort();
        clearInterval(daily);
        const impatience = setTimeout(() => server.closeAllConnections(), GRACE_MS);
        await Promise.allSettled([new Promise((resolve) => server.close(resolve)), ...background]);
        clearTimeout(impatience);
      }
    }),
  );
}
