import { NotFoundError } from "../collection/errors.ts";
import { cachedPreview } from "../collection/previews.ts";
import type { Archive } from "./archive.ts";
import { visibleItem } from "./item-page.ts";
import { readArchiveSettings } from "./settings.ts";

/** The longer side, in pixels. */
const PREVIEW_SIZES = { small: 400, large: 1200 } as const;
export type PreviewSize = keyof typeof PREVIEW_SIZES;

// A small preview is clean only where it is no stand-in for the original.
const MIN_CLEAN_REDUCTION = 1.5;

/** A WebP without the original's metadata. */
export async function readPreview(archive: Archive, key: number, size: PreviewSize): Promise<Uint8Array> {
  const { collection } = archive;
  const item = await visibleItem(collection.db, "customer", key);
  const mark = (await readArchiveSettings(collection.db)).name;
  const name = JSON.stringify([key, item.edition, item.picture, size, mark]);
  const render = (original: Uint8Array): Promise<Buffer> =>
    renderPreview(original, size, mark).catch((cause) => {
      throw new NotFoundError("The picture cannot be read.", undefined, { cause });
    });
  return cachedPreview(collection, "archive", name, () => archive.readPicture(item), render);
}

export async function renderPreview(original: Uint8Array, size: PreviewSize, mark: string): Promise<Buffer> {
  const { decodePicture } = await import("../signals/decode-picture.ts");
  const picture = await decodePicture(original);
  const { width, height } = (await picture.metadata()).autoOrient;
  const scale = Math.min(1, PREVIEW_SIZES[size] / Math.max(width, height));
  const sides = [width, height].map((side) => Math.max(1, Math.round(side * scale)));
  picture.resize(sides[0], sides[1], { fit: "fill" });
  if (size === "large" || 1 / scale < MIN_CLEAN_REDUCTION) {
    const text = [...mark.replace(/\p{C}/gu, "")].map((character) => `&#${character.codePointAt(0)};`).join("");
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${sides[0]}" height="${sides[1]}"
      font-family="sans-serif" font-weight="bold" text-anchor="middle">
      ${(size === "large" ? allOver : band)(sides[0], sides[1], text, mark.length)}</svg>`;
    picture.composite([{ input: Buffer.from(svg) }]);
  }
  return picture.webp({ quality: 78, effort: 2 }).toBuffer();
}

/** Quiet enough for a grid of pictures. */
function band(width: number, height: number, text: string, letters: number): string {
  const size = Math.min(width / 24, (1.1 * width) / letters);
  const [wide, top] = [size * (0.68 * letters + 1.6), 0.68 * height];
  return `<rect x="${width - wide}" y="${top}" width="${wide}" height="${2 * size}" opacity="0.3"/>
    <text x="${width - wide / 2}" y="${top + 1.35 * size}" font-size="${size}" fill="white" opacity="0.85">${text}</text>`;
}

/** The lines mark it even on a server that has no fonts. Light over dark shows on any picture. */
function allOver(width: number, height: number, text: string, letters: number): string {
  const unit = Math.max(width, height) / 100;
  const [across, down] = [Math.max(36, 2.3 * letters + 16) * unit, 36 * unit];
  const layer = (colour: string, opacity: number, shift: number): string => `
    <g transform="translate(${shift} ${shift})" fill="${colour}" stroke="${colour}" opacity="${opacity}">
      <path d="M0 ${0.75 * down}H${across}" stroke-width="${Math.max(1, unit / 5)}"/>
      <text x="${across / 2}" y="${0.3 * down}" stroke="none" font-size="${3.8 * unit}">${text}</text>
    </g>`;
  return `<pattern id="mark" width="${across}" height="${down}" patternUnits="userSpaceOnUse" patternTransform="rotate(-25)">
      ${layer("black", 0.3, Math.max(1, unit / 5))}${layer("white", 0.6, 0)}
    </pattern>
    <rect width="100%" height="100%" fill="url(#mark)"/>`;
}
