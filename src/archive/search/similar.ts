import { found } from "../../collection/errors.ts";
import { readVectors } from "../../collection/vectors.ts";
import type { Archive } from "../archive.ts";
import { dot } from "../index/sketches.ts";
import { parseQuery } from "../text/query.ts";
import { isCode, wordsOf } from "../text/terms.ts";
import { best } from "./best.ts";
import { Cursor } from "./cursor.ts";
import { readHits } from "./hits.ts";
import { matchKeywords } from "./keywords.ts";
import { estimateCosines, type Probe, SHORTLIST, shortlist } from "./nearest.ts";
import type { Audience, Hit } from "./request.ts";
import { type View, withView } from "./view.ts";

// Under these, items have no more in common than any two.
const MIN_COSINE = { picture: 0.3, meaning: 0.35 };
const MIN_COVERAGE = 0.15;
const TITLE_WORDS = 24;

/** The items most like one: by picture, then by meaning, and failing both by the words of its title. */
export async function similarItems(
  archive: Archive,
  audience: Audience,
  itemKey: number,
  limit: number,
): Promise<Hit[]> {
  const hits = await withView(archive.index, audience, (view) => alike(view, itemKey, limit + 1));
  return hits.filter(({ key }) => key !== itemKey).slice(0, limit);
}

/** The item itself is among them. */
async function alike(view: View, itemKey: number, limit: number): Promise<Hit[]> {
  found(view.shown[itemKey] || undefined, "item");
  const { db } = view.index.collection;
  const hits: Hit[] = [];
  for (const signal of ["picture", "meaning"] as const) {
    const sketches = view.index.sketches[signal];
    const vector = sketches && (await readVectors(db, signal, sketches.encoder, [itemKey])).get(itemKey);
    const nearest = vector ? await nearestTo(view, { signal, sketches, vector }, limit) : [];
    hits.push(...nearest.filter(({ key }) => !hits.some((hit) => hit.key === key)));
    if (hits.length >= limit) break;
  }
  if (hits.length > 1) return hits;
  const { title } = await db.selectFrom("items").select("title").where("key", "=", itemKey).executeTakeFirstOrThrow();
  const words = wordsOf(title.slice(0, 300)).filter((word) => !isCode(word));
  const { score, covering } = await matchKeywords(
    view,
    parseQuery(words.slice(0, TITLE_WORDS).join(" ")),
    new Cursor(),
  );
  const sharing = covering(MIN_COVERAGE);
  const ranked = best(
    sharing,
    Float64Array.from(sharing, (key) => score[key]),
    limit,
  );
  return readHits(
    view,
    ranked.map(([value, key]) => ({ key, score: value })),
  );
}

/** The published pictures most like one that a person brought. */
export async function searchByPicture(
  archive: Archive,
  audience: Audience,
  picture: Uint8Array,
  limit: number,
): Promise<Hit[]> {
  await archive.index.current();
  const probe = await archive.probePicture(picture);
  return probe ? withView(archive.index, audience, (view) => nearestTo(view, probe, limit)) : [];
}

async function nearestTo(view: View, probe: Probe, limit: number): Promise<Hit[]> {
  const products = await shortlist(view, probe, estimateCosines(view, probe), view.keys, Math.max(SHORTLIST, limit));
  // An encoder gives all its vectors one length, which need not be 1.
  const square = dot(probe.vector, probe.vector);
  const ranked = [...products]
    .map(([key, product]) => ({ key, score: product / square }))
    .filter(({ score }) => score >= MIN_COSINE[probe.signal])
    .sort((a, b) => b.score - a.score || b.key - a.key);
  return readHits(view, ranked.slice(0, limit));
}
