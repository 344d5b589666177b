import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { tempFolder } from "../../test/cli.ts";
import { testStore } from "../../test/store.ts";
import { openCollection } from "../archive/open.ts";
import { splitPath, Taxonomy } from "../catalog/taxonomy.ts";
import { openRuntime } from "../io/runtime.ts";
import { readTree } from "./category-tree.ts";
import { exportItems } from "./export.ts";
import { startImport } from "./import/start.ts";
import { readJob, startJob } from "./jobs/jobs.ts";
import { workThrough } from "./jobs/work.ts";
import { decide } from "./review/decisions.ts";
import { changePreferences } from "./settings.ts";

export const ANA = { key: 1, name: "Ana" };
export const BEN = { key: 2, name: "Ben" };
export const CATEGORIES = { kettle: "Kitchen > Kettles", toaster: "Kitchen > Toasters", lamp: "Home > Lamps" };

const COLOURS = ["red", "green", "blue", "white", "black", "steel", "copper"];
const MAKERS = ["Alda", "Brio", "Cusk", "Dorn", "Elko", "Fenn", "Gala", "Hule", "Ivo", "Juno", "Kite"];

/** Offers whose titles name their kind. The first `labelled` have their category. */
export function offers(count, labelled, from = 0) {
  const kinds = Object.keys(CATEGORIES);
  return Array.from({ length: count }, (_, at) => {
    const n = from + at;
    const kind = kinds[n % 3];
    return {
      id: `o${n}`,
      title: `${MAKERS[n % 11]} ${COLOURS[n % 7]} ${kind} ${n}`,
      category: at < labelled ? CATEGORIES[kind] : "",
    };
  });
}

export function rightCategory(title) {
  return CATEGORIES[Object.keys(CATEGORIES).find((kind) => title.includes(kind))];
}

export function csv(rows) {
  return `${[Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.join(",")).join("\n")}\n`;
}

export function taxonomyOf(...paths) {
  return new Taxonomy({ entries: paths.map((path) => ({ names: splitPath(path) })) });
}

export { testStore };

/** An empty collection with no encoders, and the steps that tests take on it. Jobs run when a step waits for them. */
export async function openTestCollection(preferences = {}) {
  vi.stubEnv("HF_HUB_OFFLINE", "1");
  vi.stubEnv("SHELFMARK_CACHE", tempFolder());
  const store = await testStore();
  const collection = await openCollection(store);
  const runtime = openRuntime({ threads: 1, cache: false });
  onTestFinished(async () => {
    await runtime.pool.close();
    await collection.close();
    vi.unstubAllEnvs();
  });
  await collection.write(({ tx }) =>
    changePreferences(tx, { signals: ["words"], learnInBackground: false, ...preferences }),
  );
  const { db } = collection;

  const settle = () => workThrough(collection, runtime);
  const outcome = async (key) => {
    await settle();
    const { error, result } = await readJob(db, key);
    if (error) throw new Error(error);
    return JSON.parse(result);
  };
  const items = async () => {
    const tree = await readTree(collection);
    const rows = await db.selectFrom("items").selectAll().orderBy("key").execute();
    return rows.map((row) => ({ ...row, category: tree.get(row.categoryKey)?.path }));
  };
  const item = async (id) => (await items()).find((row) => row.id === id);
  const keyOf = async (path) => (await readTree(collection)).atPath(path).key;
  const importFile = async (file, { taxonomy, ...input } = {}) =>
    outcome(await startImport(collection, { file, ...input }, taxonomy));

  return {
    ...{ store, collection, runtime, db, settle, items, item, keyOf, importFile },
    run: async (kind, input) => outcome(await collection.write((write) => startJob(write, kind, input))),
    importRows: (rows, input) =>
      importFile(join(tempFolder({ "shop.csv": csv(rows) }), "shop.csv"), { source: "shop", ...input }),
    async label(id, path, person = ANA) {
      const { key: itemKey, version } = await item(id);
      return decide(collection, person, [{ itemKey, version, categoryKey: await keyOf(path) }]);
    },
    async exportFile(options = {}, name = "sorted.csv") {
      const output = join(tempFolder(), name);
      await exportItems(collection, { output, ...options }, runtime);
      return output;
    },
  };
}
