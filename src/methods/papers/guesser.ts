import { itemText, type Signal } from "../../catalog/item.ts";
import type { Explanation } from "../../catalog/result.ts";
import type { SparseMatrix } from "../../learn/matrix.ts";
import type { Features } from "../../signals/features.ts";
import { splitWords } from "../../signals/words/tokens.ts";
import type { Guesser, GuessSettings } from "../method.ts";
import { only, openRanker } from "./classifier.ts";
import type { PaperState } from "./paper-method.ts";
import { booleanRows, columnsOf } from "./terms.ts";
import { meaningView, pictureView } from "./views.ts";
import { decidingTerms, learntTerms } from "./weights.ts";

export function openGuesser(state: PaperState, settings: GuessSettings, features: Features): Guesser {
  const { reading, classifier } = state;
  const textSignal: Signal = reading.meaning ? "meaning" : "words";
  const hasTextPart = reading.signals.includes(textSignal);
  const readsText = hasTextPart && settings.signals.includes(textSignal);
  const readsPictures = !!reading.picture && settings.signals.includes("picture");
  const combines = !!(classifier.joint ?? classifier.stacker);
  const columns = columnsOf(reading.terms);
  const learnt = learntTerms(state);
  const ranker = openRanker(classifier);
  const knowsAWord = ({ starts, indexes }: SparseMatrix, row: number): boolean =>
    indexes.subarray(starts[row], starts[row + 1]).some((term) => learnt[term]);

  return async (items) => {
    const words = items.map((item) => (readsText ? splitWords(itemText(item)) : []));
    const sparse = booleanRows(words, columns);
    const familiar = items.map((_, row) => knowsAWord(sparse, row));
    // Co-training answers from the text, so it opens a picture only where the text tells it nothing.
    const pictures = items.map(({ picture }, row) =>
      readsPictures && (combines || !familiar[row]) ? picture : undefined,
    );
    const picture = reading.picture && (await pictureView(pictures, reading.picture, features));
    const present = words.map((list, row) => list.length > 0 && (combines || familiar[row] || !picture?.present[row]));
    const text = reading.meaning ? await meaningView(items, present, reading.meaning, features) : { sparse, present };
    const views = { text: hasTextPart ? text : undefined, picture };
    const rankings = ranker(views);
    const byText = settings.explain && picture ? ranker(only("text", views)) : rankings;

    const explain = (row: number): Explanation => ({
      decidedBy: byText[row].labels[0] === rankings[row].labels[0] ? textSignal : "picture",
      words: decidingTerms(state, sparse, row, rankings[row].labels),
    });
    return rankings.map(({ labels, scores }, row) => ({
      categories: labels.map((label) => reading.categories[label]),
      confidences: scores,
      signals: reading.signals.filter((signal) => (signal === "picture" ? picture?.present : present)?.[row]),
      unfamiliar: !familiar[row] && !picture?.present[row],
      pictureProblem: picture?.problems?.[row],
      explanation: settings.explain && labels.length > 0 ? explain(row) : undefined,
    }));
  };
}
