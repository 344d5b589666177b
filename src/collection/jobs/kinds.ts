import type { Collection } from "../collection.ts";
import type { JobKind } from "./job.ts";

const KINDS: Readonly<Record<string, () => Promise<JobKind<never>>>> = {
  import: async () => (await import("../import/import-job.ts")).importJob,
  sort: async () => (await import("../sorting/sort-job.ts")).sortJob,
  train: async () => (await import("../sorting/train-job.ts")).trainJob,
  doubts: async () => (await import("../review/doubts.ts")).doubtsJob,
  report: async () => (await import("../sorting/report-job.ts")).reportJob,
  audit: async () => (await import("../audit/draw-job.ts")).drawJob,
  certify: async () => (await import("../audit/certify-job.ts")).certifyJob,
  follow: async () => (await import("../taxonomy/follow.ts")).followJob,
  export: async () => (await import("../export.ts")).exportJob,
};

export async function jobKind({ extensions }: Collection, name: string): Promise<JobKind> {
  const kind = extensions.find(({ jobs }) => jobs?.[name])?.jobs?.[name] ?? (await KINDS[name]?.());
  if (!kind) throw new Error(`There is no kind of job called "${name}".`);
  return kind as JobKind;
}
