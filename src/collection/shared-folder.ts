import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { InputError } from "../catalog/errors.ts";
import { writeFileAtomically } from "../io/atomic-file.ts";
import type { Collection } from "./collection.ts";
import { readSetting, writeSetting } from "./settings.ts";

/** The setting that names the file by which the data folder is known. A restore drops it. */
export const FOLDER_MARK = "folderMark";

/**
 * A worker with a folder of its own would fail every job for want of the model, or store one that no other can read.
 * So the first process marks its folder, and each later one must see that mark.
 */
export async function checkSharedFolder(collection: Collection): Promise<void> {
  if (collection.dialect.name === "sqlite") return;
  const mark = await collection.write(async ({ tx }) => {
    const known = await readSetting<string>(tx, FOLDER_MARK);
    if (known) return known;
    const name = `collection-${randomUUID()}`;
    await writeFileAtomically(collection.path(name), "");
    await writeSetting(tx, FOLDER_MARK, name);
    return name;
  });
  if (!existsSync(collection.path(mark))) {
    throw new InputError(
      `this is not the folder that this database's servers and workers share, which holds a file called ${mark}. Name that folder with --data.`,
      { file: collection.folder },
    );
  }
}
