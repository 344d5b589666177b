import sharp from "sharp";
import { onTestFinished, vi } from "vitest";
import { tempFolder } from "../../test/cli.ts";
import { openRuntime, type Runtime, type RuntimeOptions } from "../io/runtime.ts";
import { type EncoderOptions, openFeatures } from "./open-features.ts";

/** Gives the running test an empty cache and no hub, or the mock one at this address. */
export function isolate(hub?: string) {
  const cache = tempFolder();
  vi.stubEnv("SHELFMARK_CACHE", cache)
    .stubEnv("HF_HUB_OFFLINE", hub ? "" : "1")
    .stubEnv("HF_ENDPOINT", hub);
  vi.stubEnv("NO_PROXY", "127.0.0.1").stubEnv("no_proxy", "127.0.0.1");
  onTestFinished(() => void vi.unstubAllEnvs());
  return cache;
}

/** Features on a pool of their own, with what they reported. */
export function testFeatures(options: EncoderOptions & RuntimeOptions & Pick<Runtime, "pictureFolders"> = {}) {
  const notices: string[] = [];
  const opened = openRuntime({ threads: 1, cache: false, onNotice: (notice) => notices.push(notice), ...options });
  const runtime = { ...opened, pictureFolders: options.pictureFolders };
  onTestFinished(() => runtime.pool.close());
  return { features: openFeatures(runtime, options), notices, runtime };
}

/** RGB bytes of slanting waves, with a dark disc on them. */
export function wavePixels(side: number, phase = 0) {
  return Uint8Array.from({ length: side * side * 3 }, (_, at) => {
    const [x, y, channel] = [Math.floor(at / 3) % side, Math.floor(at / 3 / side), at % 3];
    if (Math.hypot(x - side / 3, y - side / 2) < side / 5) return 30 * channel;
    return 128 + 100 * Math.sin(phase + (x * (channel + 1)) / 9 + y / 5);
  });
}

export function wavePicture(side: number, phase = 0) {
  return sharp(wavePixels(side, phase), { raw: { width: side, height: side, channels: 3 } })
    .png()
    .toBuffer();
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>) {
  return Array.from(a).reduce((sum, value, at) => sum + value * b[at], 0);
}
