import { InputError } from "../../catalog/errors.ts";
import type { Result } from "../../catalog/result.ts";
import type { CategoryEntry } from "../../catalog/taxonomy.ts";
import { writeFileAtomically } from "../../io/atomic-file.ts";
import { newsCode, newsCodeUri } from "../taxonomy/iptc.ts";
import { ADDITIONS, readAdditions } from "./additions.ts";
import { readEmbedded } from "./embedded.ts";
import { type PhotoMetadata, TOPIC_IDS, topicId } from "./fields.ts";
import { readPhoto } from "./metadata.ts";
import { findSidecar, isShared, readSidecarText, sidecarNames } from "./photo-files.ts";
import { parseXmp } from "./xmp.ts";
import { XmpDocument, type XmpValue } from "./xmp-document.ts";

const KEYWORDS = "lr:hierarchicalSubject";
const TOPICS = "Iptc4xmpExt:AboutCvTerm";
const TOPIC_ID = "Iptc4xmpExt:CvTermId";

export interface SidecarResult extends Pick<Result, "status"> {
  readonly category: CategoryEntry | undefined;
  readonly otherCategories: readonly CategoryEntry[];
}

/** Puts a photo's categories in its sidecar, in place of those of an earlier run. Returns the sidecar's path. */
export async function writeSidecar(photo: string, result: SidecarResult): Promise<string> {
  const existing = await findSidecar(photo);
  const target = existing && !(await isShared(existing, photo)) ? existing : sidecarNames(photo)[0];
  await writeFileAtomically(target, await sidecarText(photo, existing, result), [photo]);
  return target;
}

async function sidecarText(photo: string, existing: string | undefined, result: SidecarResult): Promise<string> {
  const metadata = await readPhoto(photo, existing);
  const xml = existing ? await readSidecarText(existing) : "";
  const document = openDocument(xml, existing ?? photo);
  const earlier = readAdditions(parseXmp(xml).properties);
  // Nothing automatic changes what a person chose.
  if (earlier.status === "kept" && result.status !== "kept") return document.toString();
  document.removeItems(KEYWORDS, earlier.paths);
  document.removeItems("dc:subject", earlier.names);
  document.removeItems(TOPICS, earlier.topics, TOPIC_ID);
  for (const name of Object.values(ADDITIONS)) document.remove(name);

  // A list in a sidecar hides the photo's own, so a new one starts with what the photo has.
  if (!document.has(KEYWORDS)) {
    const { hierarchicalKeywords, keywords } = metadata;
    document.addItems(KEYWORDS, hierarchicalKeywords.length > 0 ? hierarchicalKeywords : keywords);
  }
  const categories = [...(result.category ? [result.category] : []), ...result.otherCategories];
  const given = metadata.topics.filter((topic) => !earlier.topics.map(topicId).includes(topic));
  const topics = categories.filter((category) => termUri(category) && !given.includes(category.id ?? ""));
  if (topics.length > 0 && !document.has(TOPICS)) {
    const own = (await readEmbedded(photo)).xmp.get(TOPIC_IDS) ?? [];
    document.addItems(
      TOPICS,
      own.map((id) => ({ [TOPIC_ID]: id })),
    );
  }

  const paths = categories.map(keywordPath).filter((path) => !hasKeyword(metadata, path));
  const names = new Set(paths.flatMap((path) => path.split("|")).filter((name) => !hasKeyword(metadata, name)));
  document.addItems(KEYWORDS, paths);
  document.addItems(TOPICS, topics.map(term));
  document.set(ADDITIONS.status, result.status);
  document.addItems(ADDITIONS.paths, paths);
  document.addItems(ADDITIONS.names, [...names]);
  document.addItems(ADDITIONS.topics, topics.map(termUri));
  return document.toString();
}

function openDocument(xml: string, file: string): XmpDocument {
  try {
    return new XmpDocument(xml);
  } catch (cause) {
    throw new InputError(`the sidecar is not XMP (${(cause as Error).message}). Mend or remove it.`, { file });
  }
}

function hasKeyword({ keywords, hierarchicalKeywords }: PhotoMetadata, keyword: string): boolean {
  return keywords.includes(keyword) || hierarchicalKeywords.includes(keyword);
}

/** `|` separates levels and has no escape. */
function keywordPath({ names }: CategoryEntry): string {
  return names.map((name) => name.replaceAll("|", "/")).join("|");
}

/** IPTC requires a term's id to be a URI, so a category with any other id is only a keyword. */
function termUri({ id = "" }: CategoryEntry): string {
  const code = newsCode(id);
  return code ? newsCodeUri(code) : /^[a-z][\w+.-]*:\/\/|^urn:/i.test(id) ? id : "";
}

function term(category: CategoryEntry): XmpValue {
  const uri = termUri(category);
  return {
    ...(newsCode(uri) && { "Iptc4xmpExt:CvId": uri.replace(/\d+$/, "") }),
    [TOPIC_ID]: uri,
    "Iptc4xmpExt:CvTermName": [category.names.at(-1) ?? ""],
  };
}
