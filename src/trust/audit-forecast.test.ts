import { expect, test } from "vitest";
import { looseCategory } from "../catalog/taxonomy.ts";
import { AuditForecast } from "./audit-forecast.ts";

test.each([
  [1000, 0.999, "suggested", true],
  [50_000, 0.999, "suggested", true],
  // One in ten is expected to be wrong, which no sample can show to be one in twenty.
  [1000, 0.9, "suggested", false],
  // A sample without an error needs nearly all of so few.
  [15, 0.999, "suggested", false],
  [1000, 1, "kept", false],
])("%i results of confidence %f that are %s are worth an audit: %s", (count, confidence, status, expected) => {
  const forecast = new AuditForecast(0.95);
  forecast.add(Array(count).fill({ category: looseCategory("Lamps"), confidence, status, alternatives: [] }));
  expect(forecast.promising()).toBe(expected);
});
