import { type Matrix, row, zeros } from "../learn/matrix.ts";
import type { EncoderSpec, Features, PictureVectors } from "../signals/features.ts";

/** One user's access to vectors that several share. */
export interface FeatureLoan {
  readonly features: Features;
  /** The time that the vectors which it found ready had taken to compute. */
  secondsSaved(): number;
}

type Vectors = Matrix & Partial<PictureVectors>;

interface Entry {
  readonly batch: Promise<{ vectors: Vectors; secondsEach: number }>;
  readonly at: number;
}

/**
 * Keeps every vector in memory, so that each is computed once however often it is asked for.
 * A loan with `keep` false uses what is there and adds nothing, which keeps memory flat on a stream.
 */
export function shareFeatures(features: Features): (keep?: boolean) => FeatureLoan {
  const byEncoder = new Map<string, Map<string, Entry>>();
  return (keep = true) => {
    const used = new WeakSet<Entry>();
    let saved = 0;

    async function lookUp(
      kind: "texts" | "pictures",
      encoder: EncoderSpec,
      inputs: readonly string[],
    ): Promise<PictureVectors> {
      const key = JSON.stringify([kind, encoder.name, encoder.revision, encoder.precision, encoder.size]);
      const entries = byEncoder.get(key) ?? new Map<string, Entry>();
      byEncoder.set(key, entries);
      if (inputs.length === 0) return { problems: [], ...(await features[kind](encoder, inputs)) };
      const missing = [...new Set(inputs)].filter((input) => !entries.has(input));
      const fresh = keep ? entries : new Map<string, Entry>();
      if (missing.length > 0) {
        const began = performance.now();
        const batch = features[kind](encoder, missing).then((vectors) => ({
          vectors,
          secondsEach: (performance.now() - began) / 1000 / missing.length,
        }));
        for (const [at, input] of missing.entries()) {
          const entry = { batch, at };
          fresh.set(input, entry);
          used.add(entry);
        }
      }
      const wanted = inputs.flatMap((input) => entries.get(input) ?? fresh.get(input) ?? []);
      const batches = await Promise.all(wanted.map(({ batch }) => batch));
      const found = zeros(inputs.length, batches[0].vectors.columns);
      const problems = wanted.map((entry, at) => {
        const { vectors, secondsEach } = batches[at];
        if (!used.has(entry)) saved += secondsEach;
        used.add(entry);
        row(found, at).set(row(vectors, entry.at));
        return vectors.problems?.[entry.at];
      });
      return { ...found, problems };
    }

    return {
      features: {
        ...features,
        texts: (encoder, texts) => lookUp("texts", encoder, texts),
        pictures: (encoder, pictures) => lookUp("pictures", encoder, pictures),
      },
      secondsSaved: () => saved,
    };
  };
}
