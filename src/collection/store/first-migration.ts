import type { Db, Dialect } from "./dialect.ts";
import { type Column, createIndex, createTable } from "./schema.ts";

const TABLES: Record<string, Record<string, Column>> = {
  clock: { revision: "integer" },
  settings: { name: "text", value: "text" },
  sources: { key: "key", name: "text", folder: "text?" },
  imports: {
    key: "key",
    sourceKey: "integer",
    jobKey: "integer",
    file: "text",
    format: "text",
    header: "text",
    columns: "text",
    jsonColumns: "text",
    position: "integer",
    counts: "text",
  },
  categories: {
    key: "key",
    parentKey: "integer?",
    name: "text",
    id: "text?",
    definition: "text?",
    synonyms: "text",
    aliases: "text",
    assignable: "integer",
    successors: "text?",
  },
  // The columns that scans read come before the long ones.
  items: {
    key: "integer",
    sourceKey: "integer",
    importKey: "integer",
    revision: "integer",
    status: "text",
    categoryKey: "integer?",
    confidence: "real",
    reviewReason: "text?",
    origin: "text?",
    modelKey: "integer?",
    auditKey: "integer?",
    held: "counter",
    version: "counter",
    edition: "counter",
    publishedAt: "integer?",
    withdrawnAt: "integer?",
    createdAt: "integer",
    otherCategories: "text?",
    alternatives: "text?",
    explanation: "text?",
    problem: "text?",
    identity: "text",
    id: "text",
    sku: "text?",
    picture: "text?",
    pictureHash: "text?",
    pictureStamp: "text?",
    labels: "text?",
    title: "text",
    facts: "text?",
    description: "text?",
    rows: "text",
  },
  history: {
    key: "key",
    itemKey: "integer",
    categoryKey: "integer?",
    status: "text",
    origin: "text",
    author: "text",
    userKey: "integer?",
    before: "text",
    version: "integer",
    outcome: "text",
    at: "integer",
  },
  exportedGuesses: { itemKey: "integer", categoryKey: "integer" },
  vectors: { itemKey: "integer", signal: "text", encoder: "text", revision: "integer", vector: "bytes" },
  models: {
    key: "key",
    file: "text",
    categoryKeys: "text",
    examples: "integer",
    accuracy: "real?",
    notes: "text",
    revision: "integer",
    createdAt: "integer",
  },
  picks: { position: "integer", itemKey: "integer" },
  doubts: { itemKey: "integer", version: "integer", categoryKey: "integer", confidence: "real" },
  audits: {
    key: "key",
    state: "text",
    precision: "real",
    seed: "text",
    population: "integer",
    design: "text?",
    revision: "integer",
    findings: "text?",
    createdAt: "integer",
  },
  auditMembers: { auditKey: "integer", members: "bytes" },
  auditRows: { auditKey: "integer", position: "integer", rank: "integer", itemKey: "integer", categoryKey: "integer" },
  jobs: {
    key: "key",
    kind: "text",
    input: "text",
    state: "text",
    step: "text?",
    done: "integer",
    total: "integer?",
    result: "text?",
    error: "text?",
    createdAt: "integer",
    endedAt: "integer?",
  },
  batches: {
    key: "key",
    jobKey: "integer",
    stage: "text",
    input: "text",
    size: "integer",
    attempts: "integer",
    claimedBy: "text?",
    claimedUntil: "integer?",
  },
  users: { key: "key", email: "text", name: "text", role: "text", passwordHash: "text", createdAt: "integer" },
  tokens: {
    key: "key",
    kind: "text",
    hash: "text",
    userKey: "integer?",
    name: "text",
    createdAt: "integer",
    expiresAt: "integer?",
  },
  throttles: { name: "text", count: "integer", resetsAt: "integer" },
};

const PRIMARY_KEYS: Record<string, string[]> = {
  settings: ["name"],
  items: ["key"],
  exportedGuesses: ["itemKey", "categoryKey"],
  vectors: ["itemKey", "signal", "encoder"],
  picks: ["position"],
  doubts: ["itemKey"],
  auditMembers: ["auditKey"],
  auditRows: ["auditKey", "position"],
  throttles: ["name"],
};

export async function firstMigration(db: Db, dialect: Dialect): Promise<void> {
  for (const [name, columns] of Object.entries(TABLES)) {
    const table = createTable(db, dialect, name, columns);
    const primary = PRIMARY_KEYS[name];
    await (primary ? table.addPrimaryKeyConstraint(`${name}_primary`, primary) : table).execute();
  }
  await createIndex(db, "sources", ["name"], { unique: true });
  await createIndex(db, "items", ["identity", "sourceKey"], { unique: true });
  await createIndex(db, "items", ["sku"], { present: "sku" });
  await createIndex(db, "items", ["pictureHash"], { present: "pictureHash" });
  await createIndex(db, "items", ["revision"]);
  await createIndex(db, "items", ["status", "withdrawnAt", "confidence"]);
  await createIndex(db, "items", ["categoryKey", "status", "withdrawnAt"], { present: "categoryKey" });
  await createIndex(db, "items", ["problem"], { present: "problem" });
  await createIndex(db, "history", ["itemKey"]);
  await createIndex(db, "vectors", ["revision"]);
  await createIndex(db, "items", ["auditKey"], { present: "auditKey" });
  await createIndex(db, "batches", ["jobKey"]);
  await createIndex(db, "users", ["email"], { unique: true });
  await createIndex(db, "tokens", ["hash"], { unique: true });
  await db.insertInto("clock").values({ revision: 0 }).execute();
}
