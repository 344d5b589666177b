import { existsSync } from "node:fs";
import { dirname, parse, resolve } from "node:path";
import { InputError } from "../../catalog/errors.ts";
import { isUrl } from "../../signals/load-picture.ts";
import type { Collection } from "../collection.ts";
import { readSources, UPLOADED } from "../items.ts";
import { startJob } from "../jobs/jobs.ts";
import type { Db } from "../store/dialect.ts";
import type { Arrival } from "./arrivals.ts";

const SAMPLE = 200;

/**
 * The source of a file that names none: the one that this very file went to before, or the one that holds most of
 * its first items. Otherwise a new one, because two suppliers may use the same ids for different things.
 */
export async function guessSource(db: Db, file: string, first: readonly Arrival[]): Promise<string> {
  const before = await db
    .selectFrom("imports")
    .innerJoin("sources", "sources.key", "sourceKey")
    .select("name")
    .where("file", "=", file)
    .orderBy("imports.key", "desc")
    .executeTakeFirst();
  if (before) return before.name;
  const sample = new Map(first.slice(0, SAMPLE).map(({ content }) => [content.identity, content]));
  const stored = await db
    .selectFrom("items")
    .select(["identity", "title", "pictureHash", "sourceKey"])
    .where("identity", "in", ["", ...sample.keys()])
    .execute();
  const same = stored.filter(({ identity, title, pictureHash }) => {
    const content = sample.get(identity);
    return content?.title === title && (title !== "" || content.pictureHash === pictureHash);
  });
  const sources = await db.selectFrom("sources").selectAll().orderBy("key").execute();
  const holder = sources.find(
    ({ key }) => 2 * same.filter(({ sourceKey }) => sourceKey === key).length >= Math.max(1, sample.size),
  );
  if (holder) return holder.name;
  const name = sourceName(file);
  let free = name;
  for (let number = 2; sources.some((source) => source.name === free); number++) free = `${name} ${number}`;
  return free;
}

/** Uploaded photos have only their upload's id for a name. */
export function sourceName(file: string): string {
  return dirname(file) === "uploads" ? "photos" : parse(file).name;
}

function foundIn(folder: string, pictures: readonly (string | null)[]): number {
  return pictures.filter((picture) => picture && !isUrl(picture) && existsSync(resolve(folder, picture))).length;
}

async function samplePictures(db: Db, sourceKey: number): Promise<string[]> {
  const local = db
    .selectFrom("items")
    .select("picture")
    .where("sourceKey", "=", sourceKey)
    .where("withdrawnAt", "is", null);
  const rows = await local
    .where("picture", "not like", "http%://%")
    .where("picture", "not like", `${UPLOADED}%`)
    .limit(SAMPLE)
    .execute();
  return rows.flatMap(({ picture }) => picture ?? []);
}

/** The folder of a source's pictures after an import from `folder`. A file with no pictures beside it changes nothing. */
export async function folderAfterImport(
  db: Db,
  name: string,
  folder: string,
  first: readonly Arrival[],
  replace: boolean,
): Promise<string> {
  const source = await db.selectFrom("sources").selectAll().where("name", "=", name).executeTakeFirst();
  if (!source?.folder || source.folder === folder) return folder;
  if (
    foundIn(
      folder,
      first.slice(0, SAMPLE).map(({ content }) => content.picture),
    ) === 0
  )
    return source.folder;
  const stored = await samplePictures(db, source.key);
  if (replace || 2 * foundIn(folder, stored) >= foundIn(source.folder, stored)) return folder;
  throw new InputError(
    `The pictures of the source "${name}" are in ${source.folder}, and these are in ${folder}. Give these a source of their own with --source.`,
  );
}

/** Points a source at the folder that its pictures were moved to, and returns its name. */
export async function relocateSource(collection: Collection, to: string, name?: string): Promise<string> {
  const folder = resolve(to);
  const fitting: [number, string][] = [];
  for (const [key, source] of await readSources(collection)) {
    if ((name ?? source.name) === source.name && foundIn(folder, await samplePictures(collection.db, key)) > 0)
      fitting.push([key, source.name]);
  }
  if (fitting.length > 1)
    throw new InputError(
      `it has pictures of ${fitting.map(([, it]) => `"${it}"`).join(" and ")}. Choose one with --source.`,
      { file: to },
    );
  if (fitting.length === 0)
    throw new InputError(
      `it has none of the pictures of ${name ? `the source "${name}"` : "any source"}. Give the folder that their paths start from.`,
      { file: to },
    );
  const [[sourceKey, found]] = fitting;
  await collection.write(async (write) => {
    const { tx, revision } = write;
    await tx.updateTable("sources").set({ folder }).where("key", "=", sourceKey).execute();
    // What was sorted while its picture was away is sorted again.
    await tx
      .updateTable("items")
      .set({ problem: null, modelKey: null, revision })
      .where("problem", "is not", null)
      .where("sourceKey", "=", sourceKey)
      .execute();
    await startJob(write, "sort");
  });
  return found;
}
