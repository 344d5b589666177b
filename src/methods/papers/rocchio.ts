import { InputError } from "../../catalog/errors.ts";
import { type Item, itemText } from "../../catalog/item.ts";
import { forEntries } from "../../learn/sparse-rows.ts";
import { itemKey } from "../../signals/item-key.ts";
import { splitWords } from "../../signals/words/tokens.ts";
import type { Guess, Method } from "../method.ts";
import { nameDocuments } from "./documents.ts";
import { heldOutFolds } from "./held-out.ts";
import { NO_RANKING, rank } from "./ranking.ts";
import { type RocchioWeights, rocchioWeights, similarities } from "./rocchio-weights.ts";
import { columnsOf } from "./terms.ts";

const EXPLAINING_WORDS = 3;

/** Gómez Hidalgo et al., sections 4.1 and 4.4. */
export const rocchio: Method<RocchioWeights> = {
  async train(set, { signals, beta = 1, gamma = 0 }) {
    if (!signals.includes("words")) throw new InputError("Rocchio reads the signal words, which --signals leaves out.");
    if (!(beta > 0 && gamma >= 0)) throw new InputError("Rocchio needs a β above 0 and a γ of 0 or more.");
    const documents = [...set.examples, ...set.pages, ...nameDocuments(set)].map(({ item, categories }) => ({
      words: splitWords(itemText(item)),
      categories,
    }));
    const learn = (from: typeof documents): RocchioWeights =>
      rocchioWeights(from, set.taxonomy.categories.length, { beta, gamma });
    const folds = heldOutFolds(set.examples.map(({ item }) => itemKey(item)));
    const rankings: (readonly number[])[] = [];
    const trials = folds.flatMap(({ hides, tested }) => {
      const guess = openGuess(learn(documents.filter((_, at) => !hides(at))), false);
      return tested.map((at) => {
        const { categories, confidences, scores = [] } = guess(set.examples[at].item);
        rankings.push(scores);
        return { confidence: confidences[0] ?? 0, correct: set.examples[at].categories.includes(categories[0]) };
      });
    });
    return { state: learn(documents), signals: ["words"], trials, rankings, notes: [] };
  },

  open(weights, _taxonomy, { explain }) {
    const guess = openGuess(weights, explain);
    return async (items) => items.map(guess);
  },

  describe: () => ({ overall: { words: 1 } }),

  strongestWords({ words, own, totals, others }, count) {
    const found = Array.from(others, (): [word: string, weight: number][] => []);
    for (const [at, word] of words.entries()) {
      forEntries(own, at, (category, value) => found[category].push([word, value - others[category] * totals[at]]));
    }
    return found.map((list) =>
      list
        .filter(([, weight]) => weight > 0)
        .sort((a, b) => b[1] - a[1])
        .slice(0, count)
        .map(([word]) => word),
    );
  },
};

function openGuess(weights: RocchioWeights, explain: boolean): (item: Item) => Guess {
  const columns = columnsOf(weights.words);
  const scratch = new Float64Array(weights.others.length);
  const decidingWords = (known: readonly number[], [best, second]: readonly number[]): string[] => {
    const margins = known.map((word) => similarities(weights, [word], scratch)[best] - scratch[second]);
    return rank(margins, EXPLAINING_WORDS).labels.flatMap((at) => (margins[at] > 0 ? [weights.words[known[at]]] : []));
  };
  return (item) => {
    const words = [...new Set(splitWords(itemText(item)))];
    const known = words.flatMap((word) => columns.get(word) ?? []);
    const { labels, scores } = words.length > 0 ? rank(similarities(weights, known, scratch)) : NO_RANKING;
    // A similarity is no probability. Its share among the candidates at least grows with the lead over them.
    const sum = scores.reduce((total, score) => total + Math.max(0, score), 0);
    return {
      categories: labels,
      confidences: scores.map((score) => (score > 0 ? score / sum : 0)),
      scores,
      signals: words.length > 0 ? ["words"] : [],
      unfamiliar: known.length === 0,
      explanation:
        explain && labels.length > 0 ? { decidedBy: "words", words: decidingWords(known, labels) } : undefined,
    };
  };
}
