import { type CategoryEntry, Taxonomy } from "../../catalog/taxonomy.ts";
import { readSetting, writeSetting } from "../settings.ts";
import type { Db } from "../store/dialect.ts";

// The categories that `--branch` left out of the last taxonomy file. They may be thousands and only imports need them,
// so they are not part of the tree.
const SETTING = "otherBranches";

export function storeOtherBranches(db: Db, { data }: Taxonomy): Promise<void> {
  return writeSetting(db, SETTING, data.outside ?? []);
}

/** The taxonomy against which a file's labels are read. */
export async function withOtherBranches(db: Db, taxonomy: Taxonomy): Promise<Taxonomy> {
  const outside = await readSetting<CategoryEntry[]>(db, SETTING);
  return outside?.length ? new Taxonomy({ ...taxonomy.data, outside }) : taxonomy;
}
