import type { Taxonomy } from "../../catalog/taxonomy.ts";
import type { ImportInput } from "../../collection/import/input.ts";
import { previewImport } from "../../collection/import/preview.ts";
import { readTaxonomyFor, startImport } from "../../collection/import/start.ts";
import { saveUpload, uploadedFile } from "../../collection/import/uploads.ts";
import { startJob } from "../../collection/jobs/jobs.ts";
import { learnFromEdit } from "../../collection/sorting/schedule.ts";
import { loadTaxonomy } from "../../collection/taxonomy/load.ts";
import { readTaxonomy } from "../../formats/taxonomy/read.ts";
import { packageFile } from "../../io/package-file.ts";
import { TRANSFER } from "../contracts/transfer.ts";
import { type Call, implement, type Route } from "../route.ts";
import { showJob } from "../views/job.ts";

async function readUploads({
  collection,
  body,
}: Pick<Call<(typeof TRANSFER)["POST /api/imports"]>, "collection" | "body">): Promise<
  [ImportInput, Taxonomy | undefined]
> {
  const { upload, taxonomyUpload, source, replace, ...read } = body;
  const input = { file: await uploadedFile(collection, upload), upload: true, read, source, replace };
  if (!taxonomyUpload) return [input, undefined];
  return [
    input,
    await readTaxonomyFor(collection, input, collection.path(await uploadedFile(collection, taxonomyUpload))),
  ];
}

export const transferRoutes: Route[] = implement("Import and export", TRANSFER, {
  "PUT /api/uploads/{upload}": ({ collection, params, query, http }) =>
    saveUpload(collection, params.upload, query.name, (http.req.raw.body as AsyncIterable<Uint8Array> | null) ?? []),

  "POST /api/imports/preview": async (call) => previewImport(call.collection, ...(await readUploads(call))),

  "POST /api/imports": async (call) =>
    showJob(call.collection, await startImport(call.collection, ...(await readUploads(call)))),

  async "POST /api/imports/example"({ collection }) {
    const taxonomy = await readTaxonomy(packageFile("example/taxonomy.txt"));
    return showJob(
      collection,
      await startImport(collection, { file: packageFile("example/catalogue.csv"), source: "example" }, taxonomy),
    );
  },

  async "POST /api/imports/taxonomy"({ collection, body }) {
    const tree = await loadTaxonomy(
      collection,
      await readTaxonomy(collection.path(await uploadedFile(collection, body.upload))),
    );
    await collection.write(learnFromEdit);
    return { categories: tree.assignable.length };
  },

  "GET /api/sources": async ({ collection }) => ({
    sources: await collection.scans
      .selectFrom("items")
      .innerJoin("sources", "sources.key", "sourceKey")
      .select(({ fn }) => ["name", fn.countAll<number>().as("items")])
      .where("withdrawnAt", "is", null)
      .groupBy("name")
      .orderBy("name")
      .execute(),
  }),

  "POST /api/exports": async ({ collection, body }) =>
    showJob(collection, await collection.write((write) => startJob(write, "export", body))),
});
