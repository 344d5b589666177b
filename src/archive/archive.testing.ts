import { writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { onTestFinished } from "vitest";
import { testStore } from "../../test/store.ts";
import { splitPath } from "../catalog/taxonomy.ts";
import { readTree } from "../collection/category-tree.ts";
import { writeSetting } from "../collection/settings.ts";
import { openRuntime } from "../io/runtime.ts";
import { GIST } from "../signals/encoder-specs.ts";
import { openFeatures } from "../signals/open-features.ts";
import { Archive } from "./archive.ts";
import { embedItems } from "./index/embed.ts";
import { planVectors } from "./index/jobs.ts";
import { openCollection } from "./open.ts";
import { searchArchive } from "./search/search.ts";

const DIMENSIONS = 384;
const SYNONYMS = { puppy: "dog", perro: "dog", lorry: "truck" };

/** A stand-in encoder: a text is the sum of a fixed random vector for each word, and synonyms share one. */
export function wordVector(text) {
  const vector = new Float32Array(DIMENSIONS);
  for (const word of text.toLowerCase().match(/\p{L}{3,}/gu) ?? [text]) {
    let seed = [...(SYNONYMS[word] ?? word)].reduce(
      (hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 16777619),
      7,
    );
    for (let at = 0; at < DIMENSIONS; at++) {
      seed = Math.imul(seed ^ (seed >>> 15), 0x2c1b3c6d) + 0x9e3779b9;
      vector[at] += (seed | 0) / 2 ** 31;
    }
  }
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
}

function standInFeatures(runtime) {
  return {
    ...openFeatures(runtime),
    chooseTextEncoder: async () => ({ name: "stand in", revision: "1", precision: "float" }),
    choosePictureEncoder: async () => GIST,
    texts: async (_, texts) => ({
      rows: texts.length,
      columns: DIMENSIONS,
      values: Float32Array.from(texts.flatMap((text) => [...wordVector(text)])),
    }),
  };
}

/** Stripes, whose angle tells pictures apart. */
export function stripes(angle, { width = 900, height = 600 } = {}) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
    <pattern id="p" width="90" height="90" patternUnits="userSpaceOnUse" patternTransform="rotate(${angle})">
    <rect width="90" height="90" fill="#246"/><rect width="45" height="90" fill="#c84"/></pattern>
    <rect width="100%" height="100%" fill="url(#p)"/></svg>`;
  return sharp(Buffer.from(svg)).jpeg();
}

/**
 * An empty archive that closes with the test. An item is a title, or an object with `title` and any of `id`,
 * `description`, `facts`, `cells` (colour, cost), `category` and `others` (paths), `status`, `published` and `picture` (bytes).
 */
export async function testArchive(items = []) {
  const store = await testStore();
  const folder = store.data;
  const collection = await openCollection(store);
  const runtime = openRuntime({ threads: 1, cache: false });
  const features = standInFeatures(runtime);
  const archive = new Archive(collection, { runtime, features });
  onTestFinished(async () => {
    await archive.close();
    await collection.close();
  });
  await collection.write(async ({ tx }) => {
    await tx.insertInto("sources").values({ name: "test", folder }).execute();
    const file = { file: "test.csv", format: "csv", header: '["title","colour","cost"]', columns: '{"title":"title"}' };
    await tx
      .insertInto("imports")
      .values({ ...file, sourceKey: 1, jobKey: 1, jsonColumns: "[]", position: 0, counts: "{}" })
      .execute();
  });

  const categories = new Map();
  const categoryKey = async (tx, path) => {
    let parentKey = null;
    for (const name of splitPath(path)) {
      const row = { parentKey, name, synonyms: "[]", aliases: "[]", assignable: 1 };
      const place = `${parentKey} ${name}`;
      if (!categories.has(place)) {
        categories.set(place, (await tx.insertInto("categories").values(row).returning("key").executeTakeFirst()).key);
        await writeSetting(tx, "taxonomy", { stamp: place });
      }
      parentKey = categories.get(place);
    }
    return parentKey;
  };

  let [lastKey, users] = [0, 0];
  const shop = {
    archive,
    collection,
    add: (added) =>
      collection.write(async ({ tx, revision }) => {
        const rows = [];
        for (const given of added) {
          const item = typeof given === "string" ? { title: given } : given;
          const key = ++lastKey;
          const otherKeys = [];
          for (const path of item.others ?? []) otherKeys.push(await categoryKey(tx, path));
          if (item.picture) writeFileSync(join(folder, `${key}.jpg`), item.picture);
          rows.push({
            key,
            sourceKey: 1,
            importKey: 1,
            identity: String(key),
            id: item.id ?? String(key),
            title: item.title,
            description: item.description ?? null,
            facts: item.facts ? JSON.stringify(item.facts) : null,
            rows: JSON.stringify([[item.title, item.cells?.colour ?? "", item.cells?.cost ?? ""]]),
            picture: item.picture ? `${key}.jpg` : null,
            status: item.status ?? (item.category ? "kept" : "unsorted"),
            categoryKey: await categoryKey(tx, item.category ?? ""),
            otherCategories: item.others ? JSON.stringify(otherKeys) : null,
            confidence: 1,
            publishedAt: item.published === false ? null : revision,
            createdAt: 0,
            revision,
          });
        }
        await collection.dialect.insertRows(tx, "items", rows);
      }),
    change: (key, changes) =>
      collection.write(({ tx, revision }) =>
        tx
          .updateTable("items")
          .set({ ...changes, revision })
          .where("key", "=", key)
          .execute(),
      ),
    async addUser() {
      const user = {
        email: `customer${++users}@example.com`,
        name: "Customer",
        role: "customer",
        passwordHash: "",
        createdAt: 0,
      };
      return (await collection.db.insertInto("users").values(user).returning("key").executeTakeFirst()).key;
    },
    async embed(signal = "meaning") {
      for (const { itemKeys } of await planVectors(archive.index, { runtime, features }, signal)) {
        await embedItems(collection, features, signal, itemKeys);
      }
    },
    category: async (path) => (await readTree(collection)).atPath(path).key,
    search: (query, request) => searchArchive(archive, { audience: "customer", query, ...request }),
    titles: async (query, request) => (await shop.search(query, request)).hits.map(({ title }) => title),
    /** The keys found, ascending. */
    keys: async (query, request) =>
      (await shop.search(query, request)).hits.map(({ key }) => key).sort((a, b) => a - b),
  };
  await shop.add(items);
  return shop;
}
