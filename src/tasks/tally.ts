import { itemText, type Signal } from "../catalog/item.ts";
import type { Result, ReviewReason, Status } from "../catalog/result.ts";
import type { CatalogueItem } from "../formats/catalogue.ts";
import { Sample } from "../learn/sample.ts";
import { AuditForecast } from "../trust/audit-forecast.ts";
import { DEFAULT_PRECISION, type Trial } from "../trust/threshold.ts";
import { findMissingCategories, type MissingCategory } from "./missing-categories.ts";
import type { Model } from "./model.ts";

export interface PictureProblem {
  readonly row: number;
  readonly picture: string;
  readonly problem: string;
}

export interface Counts {
  readonly items: number;
  readonly statuses: Readonly<Record<Status, number>>;
  readonly reviewReasons: Readonly<Record<ReviewReason, number>>;
  /** For each signal, how many items it read. */
  readonly signals: Readonly<Record<Signal, number>>;
  readonly unreadPictures: { readonly count: number; readonly first: readonly PictureProblem[] };
  /** Groups of unfamiliar items that are alike. */
  readonly missingCategories: readonly MissingCategory[];
  /** True when the model is far less sure of these items than it was of its examples. */
  readonly shifted: boolean;
  /** True when an audit at the default precision is likely to accept some items. */
  readonly worthAuditing: boolean;
}

const NAMED_PROBLEMS = 10;
const UNFAMILIAR_SAMPLE = 4000;
const SHIFT_ITEMS = 100;
/** The items are shifted when their mean doubt is this much above the trials'. */
const SHIFT_FACTOR = 1.5;
const SHIFT_MARGIN = 0.03;

/** Counts results as they stream by, in flat memory. */
export class Tally {
  #items = 0;
  #guessed = 0;
  #doubt = 0;
  #unread = 0;
  readonly #statuses = { kept: 0, accepted: 0, suggested: 0, review: 0 };
  readonly #reasons = { unsure: 0, empty: 0, unfamiliar: 0 };
  readonly #signals = { words: 0, meaning: 0, picture: 0 };
  readonly #problems: PictureProblem[] = [];
  readonly #unfamiliar = new Sample<string>(UNFAMILIAR_SAMPLE);
  readonly #audit = new AuditForecast(DEFAULT_PRECISION);

  get items(): number {
    return this.#items;
  }

  add(items: readonly CatalogueItem[], results: readonly Result[]): void {
    this.#items += items.length;
    this.#audit.add(results);
    for (let at = 0; at < results.length; at++) {
      const { status, reviewReason, signals, confidence, pictureProblem } = results[at];
      this.#statuses[status]++;
      if (reviewReason) this.#reasons[reviewReason]++;
      if (reviewReason === "unfamiliar") this.#unfamiliar.add(() => items[at].title || itemText(items[at]));
      for (const signal of signals) this.#signals[signal]++;
      if (signals.length > 0) {
        this.#guessed++;
        this.#doubt += 1 - confidence;
      }
      if (pictureProblem && ++this.#unread <= NAMED_PROBLEMS) {
        this.#problems.push({ row: items[at].row, picture: items[at].picture ?? "", problem: pictureProblem });
      }
    }
  }

  counts(model: Model | undefined, trials: readonly Trial[]): Counts {
    const expected = trials.reduce((sum, { confidence }) => sum + 1 - confidence, 0) / trials.length;
    return {
      items: this.#items,
      statuses: this.#statuses,
      reviewReasons: this.#reasons,
      signals: this.#signals,
      unreadPictures: { count: this.#unread, first: this.#problems },
      missingCategories: model ? findMissingCategories(this.#unfamiliar.values(), this.#reasons.unfamiliar, model) : [],
      shifted: this.#guessed >= SHIFT_ITEMS && this.#doubt / this.#guessed > SHIFT_FACTOR * expected + SHIFT_MARGIN,
      worthAuditing: this.#audit.promising(),
    };
  }
}
