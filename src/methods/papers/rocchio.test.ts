import { describe, expect, it } from "vitest";
import { Taxonomy } from "../../catalog/taxonomy.ts";
import { rocchio } from "./rocchio.ts";

const taxonomy = new Taxonomy({ entries: [{ names: ["Sport"] }, { names: ["Politics"] }] });
const page = (title, category) => ({ item: { id: title, title }, categories: [category] });

// Summed counts:  goal  match  team  vote  law
//   Sport (3)       3     2     1     0     0
//   Politics (2)    0     0     1     2     2
const pages = [
  page("Goal, goal, match", 0),
  page("team match", 0),
  page("goal", 0),
  page("vote law team", 1),
  page("law vote", 1),
];

async function trained(settings = {}, set = {}) {
  const whole = { taxonomy, examples: [], pages, unlabelled: [], ...set };
  const { state, trials } = await rocchio.train(whole, { signals: ["words"], ...settings });
  const guesser = rocchio.open(state, taxonomy, { signals: ["words"], explain: true });
  const guess = async (title) => (await guesser([{ id: "1", title }]))[0];
  const weightsOf = (category) =>
    Promise.all(
      ["goal", "match", "team", "vote", "law"].map(async (word) => {
        const { categories, scores } = await guess(word);
        return scores[categories.indexOf(category)];
      }),
    );
  return { state, trials, guess, weightsOf };
}

const near = (values, length) => values.map((value) => expect.closeTo(value / length, 6));

describe("Rocchio", () => {
  it("normalises each category's summed vector to 1", async () => {
    const { weightsOf } = await trained();
    expect(await weightsOf(0)).toEqual(near([3, 2, 1, 0, 0], Math.sqrt(14)));
    expect(await weightsOf(1)).toEqual(near([0, 0, 1, 2, 2], 3));
  });

  it("takes γ times the other documents' mean from β times the category's", async () => {
    const { weightsOf } = await trained({ beta: 6, gamma: 3 });
    // 6 · (3, 2, 1, 0, 0) / 3 − 3 · (0, 0, 1, 2, 2) / 2, and 6 · (0, 0, 1, 2, 2) / 2 − 3 · (3, 2, 1, 0, 0) / 3
    expect(await weightsOf(0)).toEqual(near([6, 4, 0.5, -3, -3], Math.sqrt(70.25)));
    expect(await weightsOf(1)).toEqual(near([-3, -2, 2, 6, 6], Math.sqrt(89)));
  });

  it("scores a caption by the dot product with its boolean vector", async () => {
    const { guess } = await trained();
    expect(await guess("vote, VOTE, team and goal")).toMatchObject({
      categories: [0, 1],
      scores: [expect.closeTo(4 / Math.sqrt(14), 6), expect.closeTo(1, 6)],
      explanation: { decidedBy: "words", words: ["goal"] },
    });
  });

  it("lists each category's strongest words", async () => {
    const { state } = await trained();
    expect(rocchio.strongestWords(state, 2)).toEqual([
      ["goal", "match"],
      ["vote", "law"],
    ]);
  });

  it("learns from the names alone, and has no trials without examples", async () => {
    const { guess, trials } = await trained({}, { pages: [] });
    expect((await guess("Spanish politics today")).categories[0]).toBe(1);
    expect(trials).toEqual([]);
  });

  it("marks unknown words as unfamiliar, and gives an empty caption no category", async () => {
    const { guess } = await trained();
    expect(await guess("qzxv constructor")).toMatchObject({ unfamiliar: true, confidences: [0, 0] });
    expect((await guess("???")).categories).toEqual([]);
  });
});
