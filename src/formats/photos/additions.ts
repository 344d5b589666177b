import { type PhotoMetadata, topicId } from "./fields.ts";
import type { XmpProperties } from "./xmp.ts";

/** What Shelfmark added to a sidecar. The sidecar lists it, so that it can be told from what people put there. */
export interface Additions {
  readonly status: string | undefined;
  readonly paths: readonly string[];
  /** The names in those paths that were not keywords before. Photo managers copy them to the flat keywords. */
  readonly names: readonly string[];
  readonly topics: readonly string[];
}

export const ADDITIONS = {
  status: "shelfmark:Status",
  paths: "shelfmark:AddedPaths",
  names: "shelfmark:AddedNames",
  topics: "shelfmark:AddedTopics",
} as const;

export function readAdditions(xmp: XmpProperties): Additions {
  return {
    status: xmp.get(ADDITIONS.status)?.[0],
    paths: xmp.get(ADDITIONS.paths) ?? [],
    names: xmp.get(ADDITIONS.names) ?? [],
    topics: xmp.get(ADDITIONS.topics) ?? [],
  };
}

/** A category that we wrote is never text, and is a label only if a person chose it. */
export function withoutAdditions(metadata: PhotoMetadata, { status, paths, names, topics }: Additions): PhotoMetadata {
  const guessed = status === "kept" ? [] : topics.map(topicId);
  return {
    ...metadata,
    keywords: metadata.keywords.filter((keyword) => !names.includes(keyword) && !paths.includes(keyword)),
    hierarchicalKeywords: metadata.hierarchicalKeywords.filter((path) => !paths.includes(path)),
    topics: metadata.topics.filter((topic) => !guessed.includes(topic)),
  };
}
