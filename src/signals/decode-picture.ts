import sharp, { type Sharp } from "sharp";
import { InputError } from "../catalog/errors.ts";

const MAX_PIXELS = 250e6;

const NOT_A_PICTURE = "it is not a JPEG, PNG, WebP, AVIF, GIF, TIFF or HEIC picture";
const TOO_LARGE = `it has more than ${MAX_PIXELS / 1e6} megapixels`;
/** How JPEG, PNG, GIF, WebP, TIFF, and AVIF or HEIC files start. SVG is left out, as it can refer to other files. */
const SIGNATURE = /^(\xff\xd8\xff|\x89PNG|GIF8|RIFF....WEBP|II[*+]|MM.[*+]|....ftyp)/s;

// Each picture is read once, and the pool supplies the parallelism.
sharp.cache(false);
sharp.concurrency(1);

/**
 * A picture as it should be seen: upright, in sRGB, and flattened on white. Add `resize` and an output to it; a JPEG
 * or WebP is then shrunk while it is decoded. Most damage shows only at the output: `pictureProblem` words it.
 */
export async function decodePicture(bytes: Uint8Array): Promise<Sharp> {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  if (!SIGNATURE.test(start)) throw new InputError(NOT_A_PICTURE);
  // Cameras write many JPEGs that decoders warn about and every viewer shows, so a warning is no failure.
  const picture = sharp(bytes, { autoOrient: true, failOn: "error", limitInputPixels: MAX_PIXELS });
  try {
    const heic = start.slice(4, 8) === "ftyp" && (await picture.metadata());
    if (heic && heic.format !== "heif") throw new InputError(NOT_A_PICTURE);
    const decoded = heic && heic.compression === "hevc" ? await decodeHeic(bytes) : picture;
    return decoded.flatten({ background: "white" });
  } catch (cause) {
    throw new InputError(pictureProblem(cause), undefined, { cause });
  }
}

/** A short reason for an error of `decodePicture` or of its pipeline. */
export function pictureProblem(error: unknown): string {
  const { name, message } = error as Error;
  if (name === "InputError") return message;
  return /pixel limit/.test(message) ? TOO_LARGE : "it is damaged or cut short";
}

/** sharp reads a HEIC file's header, and so checks its size, but ships no decoder for its pixels. */
async function decodeHeic(buffer: Uint8Array): Promise<Sharp> {
  const { default: decode } = await import("heic-decode");
  const { width, height, data } = await withoutHeifLog(() => decode({ buffer }));
  return sharp(data, { raw: { width, height, channels: 4 }, limitInputPixels: MAX_PIXELS });
}

const HEIF_COMPLAINT = /^(Decoding image failed|Could not .*(HEIF|image)|Error loading image ids|No images found)/;
let lastHeif: Promise<unknown> = Promise.resolve();

/** libheif-js logs a bad file to standard output, where sorted rows may be going. One runs at a time. */
function withoutHeifLog<T>(work: () => Promise<T>): Promise<T> {
  const done = lastHeif.then(() => {
    const { log } = console;
    console.log = (...parts: unknown[]): void => {
      if (!HEIF_COMPLAINT.test(String(parts[0]))) log(...parts);
    };
    return work().finally(() => {
      console.log = log;
    });
  });
  lastHeif = done.then(
    () => {},
    () => {},
  );
  return done;
}
