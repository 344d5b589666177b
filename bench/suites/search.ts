import { join } from "node:path";
import { withCollection } from "../../src/archive/open.ts";
import { searchArchive } from "../../src/archive/search/search.ts";
import { changePreferences } from "../../src/collection/settings.ts";
import { startMeilisearch } from "../meilisearch.ts";
import { describeRun, steady } from "../process.ts";
import { generatedPhotos, type TimedQuery, timedQueries } from "../search-data.ts";
import { onPostgres, type PhotoArchive, photoArchive, withArchive, withServer } from "../search-server.ts";
import { readTable } from "../sets.ts";
import type { Bench, Measure, Row } from "../suite.ts";

const WARM_UP = 100;
const TIMED = 400;
const COMPARED = 12;

export default (bench: Bench): Measure[] => [
  { id: "own-photo", set: "coco-photos", run: () => ownPhoto(bench) },
  { id: "15", run: () => againstMeilisearch(bench, 200_000) },
  { id: "15-million", run: () => keywordsAlone(bench, 1_000_000) },
  { id: "15-postgres", run: () => againstSqlite(bench, 200_000, false) },
  { id: "16", run: () => blended(bench, 200_000) },
  { id: "16-postgres", run: () => againstSqlite(bench, 200_000, true) },
];

async function ownPhoto(bench: Bench): Promise<Row[]> {
  const [set, data] = [join(bench.data, "data", "coco-photos"), join(bench.scratch, "coco-photos")];
  await bench.shelfmark(["import", join(set, "photos.csv"), "--data", data]);
  const queries = readTable(join(set, "queries.csv")).slice(0, bench.small ? 20 : undefined);
  const ranks = await withArchive(data, async (archive) => {
    const found: number[] = [];
    for (const { query, id } of queries) {
      const { hits } = await searchArchive(archive, { audience: "operator", query, limit: 10 });
      found.push(hits.findIndex((hit) => hit.id === id));
    }
    return found;
  });
  const row = (work: string, within: number, target: number): Row => {
    const share = (100 * ranks.filter((rank) => rank >= 0 && rank < within).length) / ranks.length;
    return { table: "Search", work, ours: `${share.toFixed(1)}%`, target: `${target}%`, met: share >= target };
  };
  return [row("a query's own photo is first", 1, 72), row("it is in the first ten", 10, 98)];
}

function scaled(bench: Bench, count: number): number {
  return bench.small ? count / 200 : count;
}

/** The 95th percentile, in milliseconds, of queries sent one at a time. The warm-up has other queries. */
async function percentile(bench: Bench, search: (query: TimedQuery) => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  for (const query of timedQueries(bench, WARM_UP + (bench.small ? 20 : TIMED))) {
    const began = performance.now();
    await search(query);
    times.push(performance.now() - began);
  }
  const timed = times.slice(WARM_UP).sort((a, b) => a - b);
  return timed[Math.ceil(0.95 * timed.length) - 1];
}

async function ours(bench: Bench, count: number, meaning: boolean): Promise<number> {
  const archive = await photoArchive(bench, scaled(bench, count));
  return withServer(archive, (search) => percentile(bench, (query) => search(query, meaning)));
}

function speed(work: string, count: number, time: number): Row {
  return {
    table: "Speed",
    work: `${work}, ${count.toLocaleString("en")} items, 95th percentile`,
    ours: `${time.toFixed(1)} ms`,
  };
}

async function againstMeilisearch(bench: Bench, count: number): Promise<Row> {
  const peer = await percentile(bench, await startMeilisearch(bench, generatedPhotos(bench, scaled(bench, count))));
  const time = await ours(bench, count, false);
  const row = speed("keyword search with filters and facets", count, time);
  return { ...row, peer: `Meilisearch: ${peer.toFixed(1)} ms`, ratio: peer / time, target: "1×", met: time <= peer };
}

async function keywordsAlone(bench: Bench, count: number): Promise<Row[]> {
  const time = await ours(bench, count, false);
  const { data } = await photoArchive(bench, scaled(bench, count));
  const fresh = await steady(() => bench.shelfmark(["search", "wheat harvest", "--data", data]));
  return [
    { ...speed("keyword search with filters and facets", count, time), target: "100 ms", met: time <= 100 },
    { table: "Speed", work: `one \`search\` process, ${count.toLocaleString("en")} items`, ours: describeRun(fresh) },
  ];
}

async function withVectors(bench: Bench, count: number): Promise<PhotoArchive> {
  const archive = await photoArchive(bench, scaled(bench, count));
  await withCollection(archive, ({ db }) => changePreferences(db, { signals: ["words", "meaning"] }));
  await bench.shelfmark(["search", "wheat", "--data", archive.data, "--prepare", "--no-cache"]);
  return archive;
}

async function againstSqlite(bench: Bench, count: number, meaning: boolean): Promise<Row> {
  const archive = await (meaning ? withVectors(bench, count) : photoArchive(bench, scaled(bench, count)));
  const moved = await onPostgres(bench, archive);
  const peer = await ours(bench, count, meaning);
  const time = await withServer(moved, (search) => percentile(bench, (query) => search(query, meaning)));
  const row = speed(`${meaning ? "search blended with meaning" : "keyword search"} on PostgreSQL`, count, time);
  return { ...row, peer: `SQLite: ${peer.toFixed(1)} ms`, ratio: peer / time, target: "0.50×", met: time <= 2 * peer };
}

async function blended(bench: Bench, count: number): Promise<Row> {
  const { data } = await withVectors(bench, count);
  const time = await ours(bench, count, true);
  const recall = await withArchive(data, async (archive) => {
    let [shared, wanted] = [0, 0];
    for (const { words } of timedQueries(bench, COMPARED)) {
      const request = { audience: "customer", query: words, limit: 10 } as const;
      const exact = new Set(
        (await searchArchive(archive, { ...request, shortlist: count })).hits.map(({ key }) => key),
      );
      shared += (await searchArchive(archive, request)).hits.filter(({ key }) => exact.has(key)).length;
      wanted += exact.size;
    }
    return (100 * shared) / wanted;
  });
  const row = speed("search blended with meaning", count, time);
  return {
    ...row,
    ours: `${row.ours}, ${recall.toFixed(1)}% of exact search's first ten`,
    target: "100 ms, 95%",
    met: time <= 100 && recall >= 95,
  };
}
