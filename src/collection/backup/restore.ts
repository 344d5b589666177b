import { createReadStream } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, sep } from "node:path";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { decodeMultiStream } from "@msgpack/msgpack";
import { sql } from "kysely";
import { InputError } from "../../catalog/errors.ts";
import { explainFileError } from "../../io/file-errors.ts";
import type { Runtime } from "../../io/runtime.ts";
import type { Collection } from "../collection.ts";
import { startFollowUps } from "../jobs/jobs.ts";
import { FOLDER_MARK } from "../shared-folder.ts";
import { type BackupRecord, type BackupSummary, FORMAT } from "./format.ts";

const DAMAGED = "this is not a whole Shelfmark backup. Nothing was restored.";

/** Fills a connected store that holds nothing yet, in one transaction, and then migrates it. */
export async function readBackup(
  collection: Collection,
  file: string,
  runtime: Pick<Runtime, "progress" | "signal">,
): Promise<BackupSummary> {
  const { dialect, migrations } = collection;
  const records = readRecords(file);
  const { value: head } = await records.next();
  if (head?.format !== FORMAT) throw new InputError(DAMAGED, { file });
  const names: string[] = head.migrations;
  if (names.some((name) => !migrations[name]))
    throw new InputError("this backup was made by a newer Shelfmark. Upgrade to restore it.", { file });
  await refuseIfInUse(collection);
  await collection.migrate(Object.fromEntries(names.map((name) => [name, migrations[name]])));

  const summary = { items: 0, files: 0 };
  await collection.write(async ({ tx }) => {
    const filled = new Set<string>();
    let whole = false;
    for await (const record of records) {
      runtime.signal?.throwIfAborted();
      whole = "end" in record;
      if ("table" in record) {
        const { table, columns, rows } = record;
        if (![table, ...columns].every((name) => /^\w+$/.test(name))) throw new InputError(DAMAGED, { file });
        // A migration may have put starting rows there.
        if (!filled.has(table)) await sql`delete from ${sql.table(table)}`.execute(tx);
        filled.add(table);
        await dialect.insertRows(
          tx,
          table,
          rows.map((row) => Object.fromEntries(columns.map((column, at) => [column, row[at]]))),
        );
        if (table === "items") summary.items += rows.length;
        runtime.progress({ step: "Restoring items", done: summary.items });
      } else if ("file" in record) {
        const path = collection.path(record.file);
        if (!["models", "uploads"].some((folder) => path.startsWith(collection.path(folder) + sep)))
          throw new InputError(DAMAGED, { file });
        await mkdir(dirname(path), { recursive: true });
        await writeFile(path, record.bytes, { flag: record.offset === 0 ? "w" : "a" });
        if (record.offset === 0) summary.files++;
      }
    }
    if (!whole) throw new InputError(DAMAGED, { file });
    await tx.deleteFrom("settings").where("name", "=", FOLDER_MARK).execute();
  });
  await collection.migrate();
  await collection.write(async (write) => {
    const unfinished = await write.tx
      .updateTable("batches")
      .set({ claimedBy: null, claimedUntil: null })
      .returning("key")
      .execute();
    for (const { key } of unfinished) write.queued.push(key);
    await startFollowUps(write);
  });
  return summary;
}

async function refuseIfInUse({ db }: Collection): Promise<void> {
  for (const table of ["items", "users", "categories"] as const) {
    // The table is missing from a store that was never opened.
    if (
      await db
        .selectFrom(table)
        .select("key")
        .limit(1)
        .executeTakeFirst()
        .catch(() => undefined)
    ) {
      throw new InputError(
        "There is a collection here already, and a restore never overwrites one. Restore into a new --data folder or an empty database.",
      );
    }
  }
}

async function* readRecords(file: string): AsyncGenerator<BackupRecord> {
  try {
    yield* decodeMultiStream(
      pipeline(createReadStream(file), createGunzip({ chunkSize: 2 ** 18 }), () => {}),
    ) as AsyncIterable<BackupRecord>;
  } catch (cause) {
    throw (cause as NodeJS.ErrnoException).syscall
      ? explainFileError(cause, file, "read")
      : new InputError(DAMAGED, { file }, { cause });
  }
}
