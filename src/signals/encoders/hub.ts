import { createHash, randomUUID } from "node:crypto";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { EnvHttpProxyAgent, fetch, type RequestInit, type Response } from "undici";
import type { Runtime } from "../../io/runtime.ts";

type HubRuntime = Pick<Runtime, "progress" | "signal">;

const CONNECT_MS = 5000;
const SMALL_ANSWER_MS = 15_000;
// A mirror may fetch a large file itself before it answers.
const LARGE_ANSWER_MS = 300_000;

function endpoint(): string {
  return (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
}

/** Gives `use` the answer, or nothing when the hub has no such file. Any failure's message is a short reason. */
async function ask<T>(
  path: string,
  init: RequestInit,
  use: (response: Response | undefined) => Promise<T>,
): Promise<T> {
  if (process.env.HF_HUB_OFFLINE === "1") throw new Error("HF_HUB_OFFLINE is set");
  const headersTimeout = path.endsWith("config.json") ? SMALL_ANSWER_MS : LARGE_ANSWER_MS;
  const dispatcher = new EnvHttpProxyAgent({ connectTimeout: CONNECT_MS, headersTimeout, bodyTimeout: 60_000 });
  const headers: Record<string, string> = process.env.HF_TOKEN
    ? { authorization: `Bearer ${process.env.HF_TOKEN}` }
    : {};
  try {
    const response = await fetch(`${endpoint()}/${path}`, { ...init, dispatcher, headers });
    if (response.status >= 400 && response.status !== 404) throw new Error(`status ${response.status}`);
    return await use(response.status === 404 ? undefined : response);
  } catch (error) {
    init.signal?.throwIfAborted();
    const { message, cause } = error as Error & { cause?: NodeJS.ErrnoException };
    throw new Error(`${URL.parse(endpoint())?.host ?? "HF_ENDPOINT"}: ${cause?.code ?? cause?.message ?? message}`);
  } finally {
    await dispatcher.destroy();
  }
}

/** The commit that a branch or tag points at. */
export function resolveRevision(repository: string, reference: string, { signal }: HubRuntime): Promise<string> {
  const path = `${repository}/resolve/${encodeURIComponent(reference)}/config.json`;
  return ask(path, { method: "HEAD", signal }, async (response) => {
    const commit = response?.headers.get("x-repo-commit") ?? "";
    if (!/^[0-9a-f]{40}$/.test(commit)) throw new Error("no such model or revision");
    return commit;
  });
}

export interface HubFile {
  readonly repository: string;
  readonly revision: string;
  readonly name: string;
  readonly sha256?: string;
}

/** False when the hub has no such file. The target appears whole or not at all, however many processes race. */
export function download(file: HubFile, target: string, { progress, signal }: HubRuntime): Promise<boolean> {
  return ask(`${file.repository}/resolve/${file.revision}/${file.name}`, { signal }, async (response) => {
    if (!response?.body) return false;
    const step = `Downloading ${file.repository} (MB)`;
    const total = Math.round(Number(response.headers.get("content-length")) / 1e6);
    const digest = createHash("sha256");
    async function* watched(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
      let bytes = 0;
      for await (const chunk of chunks) {
        digest.update(chunk);
        bytes += chunk.length;
        if (total > 0) progress({ step, done: Math.round(bytes / 1e6), total });
        yield chunk;
      }
    }
    await mkdir(dirname(target), { recursive: true });
    const part = `${target}.${randomUUID()}.part`;
    try {
      await writeFile(part, watched(response.body), { flush: true });
      if (file.sha256 && digest.digest("hex") !== file.sha256) throw new Error(`${file.name} has the wrong SHA-256`);
      await rename(part, target);
      return true;
    } finally {
      await rm(part, { force: true });
    }
  });
}
