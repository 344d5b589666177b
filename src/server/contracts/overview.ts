import { z } from "zod";
import { ADMIN, type Contracts, STAFF, time } from "./contract.ts";
import { status } from "./items.ts";
import { job } from "./jobs.ts";

const preferences = z.object({
  precision: z.number().min(0.5).lt(1),
  sortOnArrival: z.boolean(),
  learnInBackground: z.boolean(),
  signals: z
    .array(z.enum(["words", "meaning", "picture"]))
    .min(1)
    .max(3),
});

export const OVERVIEW = {
  "GET /api/overview": {
    summary: "How far the collection is, and what to do next",
    roles: STAFF,
    response: z.object({
      items: z.int(),
      statuses: z.record(status, z.int()),
      problems: z.int().describe("Items that could not be sorted, or whose picture could not be read."),
      categories: z.int(),
      models: z
        .array(z.object({ examples: z.int(), accuracy: z.number().nullable(), createdAt: time }))
        .describe("Oldest first."),
      notes: z.array(z.string()).describe("From the last training."),
      next: z.object({
        step: z.enum(["import", "wait", "taxonomy", "sort", "review", "audit", "export"]),
        text: z.string(),
      }),
      jobs: z.array(job).describe("Those under way."),
      reportedAt: time.nullable().describe("When the last `report` job ended."),
    }),
  },
  "GET /api/report": { summary: "The evaluation report of the last `report` job", roles: STAFF, response: "text/html" },
  "GET /api/preferences": { summary: "How the collection is sorted", roles: STAFF, response: preferences },
  "PATCH /api/preferences": {
    summary: "Change how the collection is sorted",
    roles: ADMIN,
    body: preferences.partial().strict(),
    response: preferences,
  },
} as const satisfies Contracts;
