import type { Extension } from "../collection/extension.ts";
import { indexJob, vectorsJob } from "./index/jobs.ts";
import { isOrdered } from "./licensing/ordered-pictures.ts";
import { forgetCustomer } from "./profile/personal-data.ts";
import { followCategory } from "./profile/profile.ts";
import { archiveMigration, STORED } from "./store/migration.ts";

/** What the archive adds to a collection. */
export const ARCHIVE: Extension = {
  migrations: { "0002-archive": archiveMigration },
  tables: Object.keys(STORED),
  jobs: { index: indexJob, "search-meaning": vectorsJob("meaning"), "search-picture": vectorsJob("picture") },
  followUps: ["index"],
  onCategoryReplaced: followCategory,
  needsPicture: isOrdered,
  onUserRemoved: forgetCustomer,
};
