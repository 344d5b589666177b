import { expect, test } from "vitest";
import { describeCertificate } from "./certificate.ts";

test("a weak model's certificate speaks of answers only when there are some", () => {
  const weak = { precision: 0.95, confidenceLevel: 0.95, population: 300, accepted: 0, outlook: "model-too-weak" };
  expect(describeCertificate({ ...weak, checked: 100, wrong: 20 }).at(-1)).toContain("with these answers");
  expect(describeCertificate({ ...weak, checked: 0, wrong: 0 }).at(-1)).toContain("needs more labels");
});
