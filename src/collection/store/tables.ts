import type { Generated, Selectable } from "kysely";
import type { ReviewReason, Status } from "../../catalog/result.ts";

// Every column is text, a number or bytes, so that a row reads the same from every database and from a backup.

/** Milliseconds since 1970. */
export type Time = number;
export type Flag = 0 | 1;
/** JSON text. */
export type Json = string;

export const ROLES = ["admin", "staff", "customer"] as const;
export type Role = (typeof ROLES)[number];

export type StoredStatus = Status | "unsorted";
/** Who or what set a category. */
export type Origin = "person" | "import" | "model" | "certificate" | "taxonomy";
export type JobState = "waiting" | "running" | "done" | "failed" | "cancelled";
export type VectorSignal = "meaning" | "picture";

export interface Tables {
  /** One row. Every write transaction advances it first, so revisions are in the order of commits. */
  clock: { revision: number };
  settings: { name: string; value: Json };
  sources: {
    key: Generated<number>;
    name: string;
    /** Where its pictures' relative paths start. A relative folder lies in the data folder. */
    folder: string | null;
  };
  imports: {
    key: Generated<number>;
    sourceKey: number;
    jobKey: number;
    file: string;
    format: string;
    /** The names of the cells in its items' `rows`. */
    header: Json;
    columns: Json;
    jsonColumns: Json;
    /** How many items have been stored, which is where an interrupted import goes on. */
    position: number;
    counts: Json;
  };
  categories: {
    /** Survives renaming and moving. */
    key: Generated<number>;
    parentKey: number | null;
    name: string;
    /** The publisher's id. */
    id: string | null;
    definition: string | null;
    synonyms: Json;
    /** Other ids and former paths. */
    aliases: Json;
    /** 0 for an ancestor that only holds the tree together. */
    assignable: Flag;
    /** Null while it is in the taxonomy; afterwards the keys of the categories that took its place. */
    successors: Json | null;
  };
  /** Rows are never deleted. */
  items: {
    /** Counts up from 1 in order of arrival. */
    key: number;
    sourceKey: number;
    /** Unique within the source: the id, made distinct where a file repeats it or has none. */
    identity: string;
    id: string;
    sku: string | null;
    title: string;
    description: string | null;
    /** `Item.facts`: creator, date, place, keywords, usage terms and so on. */
    facts: Json | null;
    /** A URL, a path within the source's folder, or `upload:` and a path within the uploads. */
    picture: string | null;
    /** Of the bytes of a photo or an uploaded picture. */
    pictureHash: string | null;
    /** The file's size and time when it was hashed. */
    pictureStamp: string | null;
    /** The labels that its file last gave, as written. */
    labels: Json | null;
    /** Its rows in the file, under the header of `importKey`. */
    rows: Json;
    importKey: number;
    /** Counts changes to what the model reads. */
    edition: Generated<number>;
    status: StoredStatus;
    categoryKey: number | null;
    /** Category keys. */
    otherCategories: Json | null;
    confidence: number;
    reviewReason: ReviewReason | null;
    /** `[categoryKey, confidence]` pairs. */
    alternatives: Json | null;
    explanation: Json | null;
    /** Why its picture could not be read, or why it could not be sorted. */
    problem: string | null;
    origin: Origin | null;
    modelKey: number | null;
    /** The audit that froze its guess, or whose certificate covers it. */
    auditKey: number | null;
    /** Stays in review whatever a model thinks, because its label could not follow a taxonomy edit. */
    held: Generated<Flag>;
    /** Counts changes of label, so that a decision made on a stale view is refused. */
    version: Generated<number>;
    publishedAt: Time | null;
    withdrawnAt: Time | null;
    createdAt: Time;
    /** The clock at its last change. Whoever writes an item sets it. */
    revision: number;
  };
  history: {
    key: Generated<number>;
    itemKey: number;
    categoryKey: number | null;
    status: StoredStatus;
    origin: Origin;
    /** A person's name, a file's name, or the edit that was made. */
    author: string;
    userKey: number | null;
    /** What the item had until then. */
    before: Json;
    /** The item's version afterwards. */
    version: number;
    outcome: "applied" | "undone" | "refused";
    at: Time;
  };
  /** Automatic categories that left in an export, so that they are not taken for labels when they come back. */
  exportedGuesses: { itemKey: number; categoryKey: number };
  vectors: {
    itemKey: number;
    signal: VectorSignal;
    /** `encoderName(spec)` */
    encoder: string;
    /** Little-endian float32. */
    vector: Uint8Array;
    revision: number;
  };
  models: {
    key: Generated<number>;
    /** Within the data folder. */
    file: string;
    /** The key of each category of the model's taxonomy. */
    categoryKeys: Json;
    examples: number;
    accuracy: number | null;
    notes: Json;
    /** The clock when its examples were read. */
    revision: number;
    createdAt: Time;
  };
  /** The items whose labels would teach the model most, best first. */
  picks: { position: number; itemKey: number };
  doubts: { itemKey: number; version: number; categoryKey: number; confidence: number };
  audits: {
    key: Generated<number>;
    state: "drawing" | "open" | "certified" | "closed";
    precision: number;
    seed: string;
    population: number;
    design: Json | null;
    /** The clock when its guesses were frozen. */
    revision: number;
    /** What it had shown when it ended. */
    findings: Json | null;
    createdAt: Time;
  };
  /** The frozen guesses, surest first: their item keys, then their confidences, as little-endian float64. */
  auditMembers: { auditKey: number; members: Uint8Array };
  /** The sample, in the order of the draw. */
  auditRows: {
    auditKey: number;
    position: number;
    rank: number;
    itemKey: number;
    /** The frozen guess. */
    categoryKey: number;
  };
  jobs: {
    key: Generated<number>;
    kind: string;
    input: Json;
    state: JobState;
    step: string | null;
    done: number;
    total: number | null;
    result: Json | null;
    error: string | null;
    createdAt: Time;
    endedAt: Time | null;
  };
  /** The work that is still to do. A row is deleted when its work is done. */
  batches: {
    key: Generated<number>;
    jobKey: number;
    stage: "start" | "batch" | "finish";
    input: Json;
    size: number;
    attempts: number;
    claimedBy: string | null;
    claimedUntil: Time | null;
  };
  users: { key: Generated<number>; email: string; name: string; role: Role; passwordHash: string; createdAt: Time };
  /** Secrets that stand for a user. Only their hashes are stored. */
  tokens: {
    key: Generated<number>;
    kind: "session" | "key" | "setup";
    hash: string;
    userKey: number | null;
    name: string;
    createdAt: Time;
    expiresAt: Time | null;
  };
  throttles: { name: string; count: number; resetsAt: Time };
}

export type Row<Table extends keyof Tables> = Selectable<Tables[Table]>;
export type ItemRow = Row<"items">;
