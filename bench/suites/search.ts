import { join } from "node:path";
import { withCollection } from "../../src/archive/open.ts";
import { searchArchive } from "../../src/archive/search/search.ts";
import { number } from "../../src/catalog/figures.ts";
import { changePreferences } from "../../src/collection/settings.ts";
import { withMeilisearch } from "../meilisearch.ts";
import { describeRun, steady } from "../process.ts";
import { generatedPhotos, type TimedQuery, timedQueries } from "../search-data.ts";
import { onPostgres, type PhotoArchive, photoArchive, withArchive, withServer } from "../search-server.ts";
import { readTable } from "../sets.ts";
import { storeSplicedVectors } from "../spliced-vectors.ts";
import type { Bench, Measure, Row } from "../suite.ts";

const WARM_UP = 100;
const TIMED = 400;
const COMPARED = 12;
const USUAL = 200_000;
const MILLION = 1_000_000;
const WORK = { keywords: "keyword search with filters and facets", blended: "search blended with meaning" };

type Kind = keyof typeof WORK;

export default (bench: Bench): Measure[] => [
  { id: "own-photo", set: "coco-photos", run: () => ownPhoto(bench) },
  { id: "15", run: () => keywords(bench) },
  { id: "16", run: () => blended(bench, USUAL, USUAL) },
  { id: "15-postgres", run: () => againstSqlite(bench, "keywords") },
  { id: "16-postgres", run: () => againstSqlite(bench, "blended") },
  { id: "15-million", run: () => keywordsInMillion(bench) },
  { id: "16-million", run: () => blended(bench, MILLION, 30_000) },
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

/** That many photos with their vectors. */
function withVectors(bench: Bench, count: number): Promise<PhotoArchive> {
  return bench.once(`photo vectors ${count}`, async () => {
    const archive = await photoArchive(bench, scaled(bench, count));
    await withCollection(archive, ({ db }) => changePreferences(db, { signals: ["words", "meaning"] }));
    if (count > USUAL) await storeSplicedVectors(bench, archive.data, scaled(bench, count));
    else await bench.shelfmark(["search", "wheat", "--data", archive.data, "--prepare", "--no-cache"]);
    return archive;
  });
}

/** Both kinds of search on one server, which serves all the rows that need either. */
function ours(bench: Bench, count: number, database: "sqlite" | "postgres"): Promise<Record<Kind, number>> {
  return bench.once(`search times ${count} ${database}`, async () => {
    const archive = await withVectors(bench, count);
    return withServer(database === "sqlite" ? archive : await onPostgres(bench, archive), async (search) => ({
      keywords: await percentile(bench, (query) => search(query, false)),
      blended: await percentile(bench, (query) => search(query, true)),
    }));
  });
}

function speed(work: string, count: number, time: number): Row {
  return {
    table: "Speed",
    work: `${work}, ${number(count)} items, 95th percentile`,
    ours: `${time.toFixed(1)} ms`,
  };
}

async function besideMeilisearch(bench: Bench, count: number, time: number): Promise<Pick<Row, "peer" | "ratio">> {
  const peer = await withMeilisearch(bench, generatedPhotos(bench, scaled(bench, count)), (search) =>
    percentile(bench, search),
  );
  return { peer: `Meilisearch: ${peer.toFixed(1)} ms`, ratio: peer / time };
}

async function keywords(bench: Bench): Promise<Row> {
  const time = (await ours(bench, USUAL, "sqlite")).keywords;
  const { peer, ratio = 0 } = await besideMeilisearch(bench, USUAL, time);
  return { ...speed(WORK.keywords, USUAL, time), peer, ratio, target: "1×", met: ratio >= 1 };
}

async function keywordsInMillion(bench: Bench): Promise<Row[]> {
  const time = (await ours(bench, MILLION, "sqlite")).keywords;
  const { data } = await withVectors(bench, MILLION);
  const fresh = await steady(() => bench.shelfmark(["search", "wheat harvest", "--data", data]));
  const peer = bench.peers ? await besideMeilisearch(bench, MILLION, time) : {};
  return [
    { ...speed(WORK.keywords, MILLION, time), ...peer, target: "100 ms", met: time <= 100 },
    { table: "Speed", work: `one \`search\` process, ${number(MILLION)} items`, ours: describeRun(fresh) },
  ];
}

async function againstSqlite(bench: Bench, kind: Kind): Promise<Row> {
  const [peer, time] = [(await ours(bench, USUAL, "sqlite"))[kind], (await ours(bench, USUAL, "postgres"))[kind]];
  const row = speed(`${WORK[kind]} on PostgreSQL`, USUAL, time);
  return { ...row, peer: `SQLite: ${peer.toFixed(1)} ms`, ratio: peer / time, target: "0.50×", met: time <= 2 * peer };
}

/** Its first ten are compared with those of a search that reads `shortlist` vectors in full. */
async function blended(bench: Bench, count: number, shortlist: number): Promise<Row> {
  const time = (await ours(bench, count, "sqlite")).blended;
  const recall = await withArchive((await withVectors(bench, count)).data, async (archive) => {
    let [shared, wanted] = [0, 0];
    for (const { words } of timedQueries(bench, COMPARED)) {
      const request = { audience: "customer", query: words, limit: 10 } as const;
      const exact = new Set((await searchArchive(archive, { ...request, shortlist })).hits.map(({ key }) => key));
      shared += (await searchArchive(archive, request)).hits.filter(({ key }) => exact.has(key)).length;
      wanted += exact.size;
    }
    return (100 * shared) / wanted;
  });
  const row = speed(WORK.blended, count, time);
  const reference =
    shortlist < count ? `the first ten from ${number(shortlist)} exact vectors` : "exact search's first ten";
  return {
    ...row,
    ours: `${row.ours}, ${recall.toFixed(1)}% of ${reference}`,
    target: "100 ms, 95%",
    met: time <= 100 && recall >= 95,
  };
}
