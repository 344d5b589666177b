import type { CategoryEntry } from "../../catalog/taxonomy.ts";

const SCHEMES = { medtop: "mediatopic", subj: "subjectcode" } as const;
const NEWS_CODE = /^(?:(medtop|subj):|https?:\/\/cv\.iptc\.org\/newscodes\/(mediatopic|subjectcode)\/)(\d{8})$/;

/** `medtop:20000002` or `subj:01000000`, for a Media Topic or a Subject Code written as a QCode or a URI. */
export function newsCode(id: string): string | undefined {
  const match = NEWS_CODE.exec(id.trim());
  return match ? `${match[1] ?? (match[2] === SCHEMES.medtop ? "medtop" : "subj")}:${match[3]}` : undefined;
}

export function newsCodeUri(code: string): string {
  const [scheme, digits] = code.split(":");
  return `http://cv.iptc.org/newscodes/${SCHEMES[scheme as keyof typeof SCHEMES]}/${digits}`;
}

export function isMediaTopic(id = ""): boolean {
  return newsCode(id)?.startsWith("medtop:") ?? false;
}

/** IPTC tags Swedish and Danish with their countries' codes. */
export function iptcLanguage(tag: string): string {
  return tag === "se" ? "sv" : tag === "dk" ? "da" : tag;
}

/** Gives each topic its QCode as id, and every spelling of its own code and of its Subject Codes as aliases. */
export function withNewsCodes(entries: readonly CategoryEntry[]): CategoryEntry[] {
  const codesOf = (entry: CategoryEntry): string[] =>
    [entry.id ?? "", ...(entry.aliases ?? [])].flatMap((id) => newsCode(id) ?? []);
  // Several topics can map to one Subject Code. It names the broadest of them, or none when that is a tie.
  const owners = new Map<string, { entry: CategoryEntry | undefined; depth: number }>();
  for (const entry of entries) {
    for (const code of new Set(codesOf(entry))) {
      const depth = entry.names.length;
      const best = owners.get(code)?.depth ?? Number.POSITIVE_INFINITY;
      if (depth <= best) owners.set(code, { entry: depth < best ? entry : undefined, depth });
    }
  }
  return entries.map((entry) => {
    const id = newsCode(entry.id ?? "") ?? entry.id;
    const spellings = codesOf(entry)
      .filter((code) => owners.get(code)?.entry === entry)
      .flatMap((code) => [code, code.slice(-8), newsCodeUri(code), newsCodeUri(code).replace("http:", "https:")]);
    const others = (entry.aliases ?? []).filter((alias) => !newsCode(alias));
    return { ...entry, id, aliases: [...new Set([...spellings, ...others])].filter((alias) => alias !== id) };
  });
}
