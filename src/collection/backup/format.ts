import type { Collection } from "../collection.ts";
import type { Value } from "../store/dialect.ts";
import type { Tables } from "../store/tables.ts";

export const FORMAT = "shelfmark backup";

/** A backup is these records, as MessagePack, gzipped. It names no database, so it restores into any. */
export type BackupRecord =
  | { readonly format: typeof FORMAT; readonly migrations: readonly string[] }
  | { readonly table: string; readonly columns: readonly string[]; readonly rows: readonly (readonly Value[])[] }
  | { readonly file: string; readonly offset: number; readonly bytes: Uint8Array }
  | { readonly end: true };

export interface BackupSummary {
  items: number;
  files: number;
}

const HELD: readonly (keyof Tables)[] = [
  "clock",
  "settings",
  "sources",
  "imports",
  "categories",
  "users",
  "tokens",
  "items",
  "history",
  "exportedGuesses",
  "vectors",
  "models",
  "picks",
  "doubts",
  "audits",
  "auditMembers",
  "auditRows",
  "jobs",
  "batches",
];

export function heldTables({ extensions }: Collection): string[] {
  return [...HELD, ...extensions.flatMap(({ tables }) => tables)];
}
