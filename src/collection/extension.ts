import type { Write } from "./collection.ts";
import type { JobKind } from "./jobs/job.ts";
import type { Db } from "./store/dialect.ts";
import type { Migrations } from "./store/migrate.ts";

/** What a layer above adds to the store. */
export interface Extension {
  readonly migrations: Migrations;
  /** Its tables that a backup holds, each after those that it refers to. Leave out what can be rebuilt. */
  readonly tables: readonly string[];
  readonly jobs?: Readonly<Record<string, JobKind>>;
  /** Kinds of job that start, with `{}` as input, after an import, a sort, a taxonomy edit and a restore. */
  readonly followUps?: readonly string[];
  /**
   * A category has left the taxonomy: a merge has one successor, a split several, a removal none.
   * Renaming and moving keep a category's key, and are not reported.
   */
  onCategoryReplaced?(write: Write, categoryKey: number, successors: readonly number[]): Promise<void>;
  /** Whether it still needs a picture whose stored name is `like` this pattern, though no item does. */
  needsPicture?(db: Db, pattern: string): Promise<boolean>;
  /** Called before the user's row is deleted. */
  onUserRemoved?(write: Write, userKey: number): Promise<void>;
}
