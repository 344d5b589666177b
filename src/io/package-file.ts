import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const root = dirname(createRequire(import.meta.url).resolve("shelfmark/package.json"));

/** The absolute path of a file that ships with the package, whether the caller runs from src/ or from dist/. */
export function packageFile(...parts: string[]): string {
  return join(root, ...parts);
}
