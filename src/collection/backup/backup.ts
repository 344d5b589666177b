import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { sep } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { encode } from "@msgpack/msgpack";
import { openOutput } from "../../io/atomic-file.ts";
import type { Runtime } from "../../io/runtime.ts";
import type { Collection } from "../collection.ts";
import type { Db } from "../store/dialect.ts";
import { type BackupRecord, type BackupSummary, FORMAT, heldTables } from "./format.ts";

/** Writes the store at one moment, with its model and uploads. Others may go on writing meanwhile. */
export async function writeBackup(
  collection: Collection,
  file: string,
  runtime: Pick<Runtime, "progress" | "signal">,
): Promise<BackupSummary> {
  const summary = { items: 0, files: 0 };
  async function* files(names: readonly string[]): AsyncIterable<BackupRecord> {
    for (const file of names) {
      let offset = 0;
      for await (const bytes of createReadStream(collection.path(file), { highWaterMark: 2 ** 20 })) {
        yield { file, offset, bytes };
        offset += bytes.length;
      }
      summary.files++;
    }
  }
  async function* records(db: Db): AsyncIterable<BackupRecord> {
    yield { format: FORMAT, migrations: Object.keys(collection.migrations) };
    // The model goes first, since training soon replaces it.
    const models = await db.selectFrom("models").select("file").orderBy("key", "desc").limit(1).execute();
    yield* files(models.map((model) => model.file));
    for (const table of heldTables(collection)) {
      for await (const rows of collection.dialect.readTable(db, table)) {
        yield { table, columns: Object.keys(rows[0]), rows: rows.map(Object.values) };
        if (table === "items") summary.items += rows.length;
        runtime.progress({ step: "Saving items", done: summary.items });
      }
    }
    yield* files(await uploads(collection));
    yield { end: true };
  }

  const output = await openOutput(file, [collection.path("collection.sqlite")]);
  try {
    await collection.dialect.snapshot(collection.db, (db) =>
      pipeline(
        async function* () {
          for await (const record of records(db)) yield encode(record);
        },
        createGzip({ level: 1, chunkSize: 2 ** 18 }),
        async (chunks: AsyncIterable<Buffer>) => {
          for await (const chunk of chunks) await output.write(chunk);
        },
        { signal: runtime.signal },
      ),
    );
    await output.close();
    return summary;
  } finally {
    await output.abort();
  }
}

async function uploads(collection: Collection): Promise<string[]> {
  const names: string[] = [];
  for (const name of await readdir(collection.path("uploads"), { recursive: true }).catch(() => [])) {
    if ((await stat(collection.path("uploads", name)).catch(() => undefined))?.isFile())
      names.push(`uploads/${name.replaceAll(sep, "/")}`);
  }
  return names;
}
