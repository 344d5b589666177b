import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import writeFileAtomic from "write-file-atomic";

export interface CacheLimits {
  readonly maxBytes: number;
  readonly maxAgeMs: number;
}

/** Bytes by key, one file each. A cache that cannot be read or written acts as an empty one. */
export class FileCache {
  readonly #folder: string;
  readonly #limits: CacheLimits;
  readonly #evicted: string[] = [];
  #index: Promise<LRUCache<string, true>> | undefined;

  constructor(folder: string, limits: CacheLimits) {
    this.#folder = folder;
    this.#limits = limits;
  }

  async get(key: string): Promise<Buffer | undefined> {
    const file = this.#file(key);
    try {
      return Date.now() - (await stat(file)).mtimeMs < this.#limits.maxAgeMs ? await readFile(file) : undefined;
    } catch {
      return undefined;
    }
  }

  async set(key: string, bytes: Buffer): Promise<void> {
    const file = this.#file(key);
    try {
      this.#index ??= this.#readIndex();
      const index = await this.#index;
      await writeFileAtomic(file, bytes, { fsync: false });
      index.set(file, true, { size: sizeOnDisk(bytes.length) });
      await Promise.all(this.#evicted.splice(0).map((old) => rm(old, { force: true })));
    } catch {
      // The caller has its bytes, and a full or read-only disk must not take them away.
    }
  }

  #file(key: string): string {
    return join(this.#folder, createHash("sha256").update(key).digest("hex"));
  }

  /** Only a run that writes pays for listing the folder. */
  async #readIndex(): Promise<LRUCache<string, true>> {
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    const index = new LRUCache<string, true>({
      maxSize: this.#limits.maxBytes,
      dispose: (_, file, reason) => reason === "evict" && this.#evicted.push(file),
    });
    const files = (await readdir(this.#folder)).map((name) => join(this.#folder, name));
    const found = await Promise.allSettled(files.map(async (file) => ({ file, stats: await stat(file) })));
    const present = found.flatMap((entry) => (entry.status === "fulfilled" ? [entry.value] : []));
    for (const { file, stats } of present.sort((a, b) => a.stats.mtimeMs - b.stats.mtimeMs)) {
      index.set(file, true, { size: sizeOnDisk(stats.size) });
    }
    return index;
  }
}

function sizeOnDisk(bytes: number): number {
  return Math.max(bytes, 4096);
}
