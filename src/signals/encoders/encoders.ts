import { isInputError } from "../../catalog/errors.ts";
import type { Runtime } from "../../io/runtime.ts";
import type { EncoderSpec } from "../features.ts";
import type { EncoderKind } from "./checkpoint.ts";
import { encoderKey, type LocalEncoder } from "./local-encoder.ts";
import { locateEncoder, namedEncoder } from "./locate.ts";

const WITHOUT = { text: "Text is read by its words alone.", picture: "Pictures are read by their texture (GIST)." };
/** By pool, as each job of a run looks for the encoders afresh, and all of them share it. */
const SAID = new WeakMap<Runtime["pool"], Set<EncoderSpec>>();

/** The encoders of one kind that a run uses. `named` is the hub name or folder that the user gave, if any. */
export class Encoders {
  readonly #kind: EncoderKind;
  readonly #named: string | undefined;
  readonly #runtime: Runtime;
  readonly #located = new Map<string, Promise<LocalEncoder>>();
  readonly #missing = new Set<EncoderSpec>();

  constructor(kind: EncoderKind, named: string | undefined, runtime: Runtime) {
    this.#kind = kind;
    this.#named = named;
    this.#runtime = runtime;
  }

  /** An encoder that the user named must be there. A default one may be missing, which is said once. */
  async choose(byDefault: () => Promise<EncoderSpec>): Promise<EncoderSpec | undefined> {
    const spec = await (this.#named ? namedEncoder(this.#kind, this.#named, this.#runtime) : byDefault());
    if (this.#missing.has(spec)) return undefined;
    try {
      await this.locate(spec);
      return spec;
    } catch (error) {
      if (this.#named || !isInputError(error)) throw error;
      const said = SAID.get(this.#runtime.pool) ?? new Set();
      if (!said.has(spec)) this.#runtime.notice(`${WITHOUT[this.#kind]} ${error.message}`);
      SAID.set(this.#runtime.pool, said.add(spec));
      this.#missing.add(spec);
      return undefined;
    }
  }

  locate(spec: EncoderSpec): Promise<LocalEncoder> {
    const key = encoderKey(spec);
    const found = this.#located.get(key) ?? locateEncoder(this.#kind, spec, this.#named, this.#runtime);
    this.#located.set(key, found);
    found.catch(() => this.#located.delete(key));
    return found;
  }
}
