import { Archive } from "../../archive/archive.ts";
import { keepSearchReady } from "../../archive/index/upkeep.ts";
import type { Collection } from "../../collection/collection.ts";
import type { Services } from "../route.ts";

const archives = new WeakMap<Collection, Archive>();

/** The one that all requests to this server share. */
export function archiveOf({ collection, runtime }: Services): Archive {
  const archive =
    archives.get(collection) ??
    new Archive(collection, { allowPrivateHosts: runtime.allowPrivateHosts, onNotice: runtime.notice });
  archives.set(collection, archive);
  return archive;
}

/** Keeps search ready until the signal aborts, and then ends its thread. */
export async function serveArchive(services: Services, signal: AbortSignal): Promise<void> {
  const archive = archiveOf(services);
  await keepSearchReady(archive, signal, (error) =>
    services.runtime.notice(`The search index could not be updated: ${error}`),
  );
  await archive.close();
}
