import { expect, test } from "vitest";
import { reportInput } from "./report.testing.ts";
import { renderReport } from "./report.ts";

test("the page stays small with 10,000 categories, and says what it leaves out", async () => {
  const page = await renderReport(reportInput(10_000, 20_000));
  expect(page.length).toBeLessThan(1.5e6);
  expect(page).toContain("The 200 most confused of 10,000");
  expect(page).toContain("9,500 more are left out");
});

test("corrections count what the picture mended and what it spoiled", async () => {
  // Of 77 items the text gets 11 wrong and the whole model 7; they share the first.
  expect(await renderReport(reportInput(20, 77))).toContain("It corrected 10 items and spoiled 6.");
});

test("weights by category are shown as shares", async () => {
  const page = await renderReport(reportInput(20, 77));
  expect(page.match(/<td>75%<\/td><td>25%<\/td>/g)).toHaveLength(21);
});

test("one item with no guess, and a model with no examples, still make a page", async () => {
  const input = reportInput(2, 1);
  const outcomes = [{ ...input.outcomes[0], predicted: [], confidence: 0 }];
  const contrasts = { items: input.contrasts.items, outcomes };
  const bare = {
    ...input,
    outcomes,
    contrasts,
    methods: undefined,
    weights: undefined,
    words: { examples: [], test: [] },
  };
  const page = await renderReport(bare);
  expect(page).toContain("<b>0.0%</b>of the items got the right category");
  expect(page).not.toMatch(/NaN|undefined|Infinity/);
});
