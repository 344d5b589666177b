import { z } from "zod";
import { FACTS } from "../../catalog/item.ts";
import { type Contracts, STAFF, text } from "./contract.ts";
import { status } from "./items.ts";
import { job } from "./jobs.ts";

const upload = z.uuid().describe("A random UUID of the client's choosing, which groups the files.");
const COLUMN_ROLES = ["id", "title", "description", "image", "category", ...FACTS] as const;
const columns = z.partialRecord(z.enum(COLUMN_ROLES), text(500));

const reading = z.object({
  upload,
  columns: columns.optional(),
  ignoreLabels: z.boolean().optional(),
  sheet: text(200).optional(),
  encoding: text(40).optional(),
  taxonomyUpload: upload.optional().describe("An upload that holds a taxonomy file."),
});

export const TRANSFER = {
  "PUT /api/uploads/{upload}": {
    summary: "Add a file to an upload: one catalogue, any number of photos, both, or one taxonomy",
    roles: STAFF,
    params: z.object({ upload }),
    query: z.object({ name: text(500, 1).describe("Its path within the upload.") }),
    upload: 2e9,
  },
  "POST /api/imports/preview": {
    summary: "What would be read from an upload",
    roles: STAFF,
    body: reading,
    response: z.object({
      format: z.string().describe("`photos` when the upload has no catalogue."),
      source: z.string().nullable().describe("The source that it seems to belong to. Null when its rows name theirs."),
      header: z.array(z.string()),
      columns,
      rows: z.array(z.array(z.string())).describe("The first few."),
      notes: z.array(z.string()),
      categories: z.int().describe("In the taxonomy that it would be sorted into."),
      problem: z.string().nullable().describe("Why it cannot be imported with these columns."),
    }),
  },
  "POST /api/imports": {
    summary: "Import an upload",
    roles: STAFF,
    body: reading.strict().extend({
      source: text(200, 1).optional(),
      replace: z.boolean().optional().describe("Withdraws the source's items that it lacks."),
    }),
    response: job,
  },
  "POST /api/imports/example": { summary: "Import the example catalogue", roles: STAFF, response: job },
  "POST /api/imports/taxonomy": {
    summary: "Add the categories of an uploaded taxonomy file",
    roles: STAFF,
    body: z.object({ upload }),
    response: z.object({ categories: z.int() }),
  },
  "GET /api/sources": {
    summary: "List the sources",
    roles: STAFF,
    response: z.object({ sources: z.array(z.object({ name: z.string(), items: z.int() })) }),
  },
  "POST /api/exports": {
    summary: "Start an export. The job's `download` has the file",
    roles: STAFF,
    body: z
      .strictObject({
        format: z.enum(["csv", "tsv", "xlsx", "jsonl"]),
        for: z.enum(["shopify", "woocommerce", "magento", "merchant"]),
        include: z.literal("review").describe("With `for`: also the items in review."),
        toColumn: text(200, 1),
        source: text(200, 1),
        statuses: z.array(status).min(1).max(5),
      })
      .partial(),
    response: job,
  },
} as const satisfies Contracts;
