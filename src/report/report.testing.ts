import { Taxonomy } from "../catalog/taxonomy.ts";
import { evaluateOutcomes, headline } from "../trust/evaluation.ts";

const PIXEL = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==";

/** A report with every section, on categories of ten to a branch. `text` goes wherever a user's text can. */
export function reportInput(categoryCount, itemCount, text = "") {
  const taxonomy = new Taxonomy({
    entries: Array.from({ length: categoryCount }, (_, at) => ({
      names: [`Branch ${Math.floor(at / 10)}${text}`, `Shelf ${at}${text}`],
    })),
  });
  const category = (at) => taxonomy.categories[at % categoryCount];
  const items = Array.from({ length: itemCount }, (_, at) => ({
    id: `${at}`,
    title: `Offer ${at}${text}`,
    picture: "p",
  }));
  const sorted = (wrongEvery, offset) =>
    items.map((_, at) => {
      const wrong = at % wrongEvery === 0;
      const predicted = [category(wrong ? at + 1 + (at % offset) : at)];
      return { truth: [category(at)], predicted, confidence: wrong ? 0.4 : 0.9 + (at % 10) / 100, suggested: !wrong };
    });
  const [outcomes, words, picture] = [sorted(11, 3), sorted(7, 3), sorted(3, 7)];
  const shares = { words: 0.75, picture: 0.25 };
  return {
    subject: `test${text}.csv`,
    method: "cdpf",
    signals: ["words", "picture"],
    taxonomy,
    examples: 100,
    outcomes,
    contrasts: { items, outcomes, words, picture, text: words, baseline: words },
    weights: { overall: shares, byCategory: taxonomy.categories.map(() => ({ words: 6, picture: 2 })) },
    words: { examples: [[`lamp${text}`, 0.2]], test: [["rug", 0.3]] },
    methods: Object.entries({ cdpf: outcomes, text: words, image: picture }).map(([method, list]) => ({
      ...headline(evaluateOutcomes(list)),
      method,
      outcomes: list,
      seconds: 1,
    })),
    certificate: ["Accepted without a look: 900 items."],
    thumbnail: async () => PIXEL,
  };
}
