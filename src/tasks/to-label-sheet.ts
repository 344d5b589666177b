import { format, parse } from "node:path";
import type { Signal } from "../catalog/item.ts";
import type { Result } from "../catalog/result.ts";
import type { CatalogueItem } from "../formats/catalogue.ts";
import { type Inputs, isInput, isStandardOutput } from "../io/atomic-file.ts";
import type { Context } from "../methods/method.ts";
import { itemKey } from "../signals/item-key.ts";
import type { OpenInput } from "./input.ts";
import { writeQuestions } from "./question-sheet.ts";
import { doubtOf, pickToLabel, poolSize } from "./to-label.ts";

interface Destination {
  readonly output?: string;
  readonly toLabelFile?: string;
  readonly encoding?: string;
}

/** Keeps the most doubtful items of a stream, and writes those most worth labelling. */
export class ToLabelSheet {
  readonly #count: number;
  readonly #destination: Destination;
  #doubtful = new Map<string, { item: CatalogueItem; result: Result; doubt: number }>();
  #leastDoubt = 0;

  constructor(count: number, destination: Destination) {
    this.#count = count;
    this.#destination = destination;
  }

  offer(items: readonly CatalogueItem[], results: readonly Result[]): void {
    for (const [at, result] of results.entries()) {
      const [item, doubt] = [items[at], doubtOf(result)];
      if (doubt <= this.#leastDoubt) continue;
      // Copies of one doubtful offer would crowd out all the others.
      const key = `${itemKey(item)} ${item.picture ?? ""}`;
      if (!this.#doubtful.has(key)) this.#doubtful.set(key, { item, result, doubt });
    }
    const pool = poolSize(this.#count);
    if (this.#doubtful.size <= 2 * pool) return;
    const kept = [...this.#doubtful].sort(([, a], [, b]) => b.doubt - a.doubt).slice(0, pool);
    this.#doubtful = new Map(kept);
    this.#leastDoubt = kept[pool - 1][1].doubt;
  }

  async write(
    catalogue: OpenInput,
    signals: readonly Signal[],
    context: Context,
    inputs: Inputs,
  ): Promise<{ file: string; rows: number; notes: string[] }> {
    const all = [...this.#doubtful.values()];
    const picks = await pickToLabel(
      all.map(({ item }) => item),
      all.map(({ result }) => result),
      this.#count,
      { signals },
      context,
    );
    const file = this.#destination.toLabelFile ?? this.#freeName(inputs);
    const notes = await writeQuestions(
      file,
      catalogue,
      picks.map((at) => all[at]),
      { inputs, encoding: this.#destination.encoding },
    );
    return { file, rows: picks.length, notes };
  }

  /** The sheets of earlier rounds come back as examples, so a new one takes the next number. */
  #freeName(inputs: Inputs): string {
    const { output } = this.#destination;
    const { dir, name } = parse(isStandardOutput(output) ? "" : output);
    for (let round = 1; ; round++) {
      const file = format({ dir, name: `${name && `${name}.`}to-label${round > 1 ? `-${round}` : ""}`, ext: ".csv" });
      if (!isInput(file, inputs)) return file;
    }
  }
}
