import { expect, test } from "vitest";
import { looseCategory } from "../catalog/taxonomy.ts";
import { openAudit, population } from "./audit.testing.ts";
import { drawAudit } from "./audit-draw.ts";
import { describeCertificate } from "./certificate.ts";
import { safeAncestor } from "./safe-ancestor.ts";

const faultless = openAudit(population(5000, () => 0));

test("a faultless sample accepts every other item, and none of its own", () => {
  const checks = faultless.draw(1, 300);
  const { accepted, certificate } = faultless.judge(checks);
  expect(new Set([...accepted, ...checks.map(({ rank }) => rank)]).size).toBe(5000);
  expect(certificate).toMatchObject({ accepted: 4700, checked: 300, wrong: 0, outlook: "enough", next: undefined });
  expect(describeCertificate(certificate).join(" ")).toContain("4,700 items. Taken together, at least 95%");
});

test("too few answers accept nothing, and say how many more would", () => {
  const { certificate } = faultless.judge(faultless.draw(1, 40));
  expect(certificate).toMatchObject({ accepted: 0, outlook: "needs-more-answers", next: { rows: 260, size: 300 } });
});

test("rows after the last answer cost nothing; skipped rows count as wrong until they are answered", () => {
  const blankIf = (isBlank) =>
    faultless.draw(1, 600).map((check, draw) => (isBlank(draw) ? { rank: check.rank } : check));
  expect(faultless.judge(blankIf((draw) => draw >= 300)).certificate).toMatchObject({ accepted: 4700, skipped: 0 });
  expect(faultless.judge(blankIf((draw) => draw >= 299)).certificate).toMatchObject({ accepted: 4700, skipped: 1 });
  const { certificate } = faultless.judge(blankIf((draw) => draw >= 300 || draw % 10 === 0));
  expect(certificate).toMatchObject({ accepted: 0, skipped: 30, next: { rows: 30, size: 300 } });
});

test("a withheld item is not accepted", () => {
  const checks = faultless.draw(1, 300);
  const [first] = faultless.judge(checks).accepted;
  expect(faultless.judge(checks, [first]).accepted).not.toContain(first);
});

test("a weak model and a tiny file are each told apart from a short audit", () => {
  const weak = openAudit(population(5000, () => 0.2));
  expect(weak.judge(weak.draw(1, 300)).certificate).toMatchObject({ accepted: 0, outlook: "model-too-weak" });
  const tiny = openAudit(population(15, () => 0));
  expect(tiny.judge(tiny.draw(1, 10)).certificate).toMatchObject({ accepted: 0, outlook: "too-few-items" });
});

test("the default size is enough for a faultless small file", () => {
  const small = openAudit(population(150, () => 0));
  expect(small.judge(small.draw(1, small.design.aim)).accepted).toHaveLength(150 - small.design.aim);
  expect(small.design.aim).toBeLessThan(100);
});

test("items torn between siblings are safe at their parent, and are not accepted", () => {
  const torn = (place) => place >= 0.5;
  const { draw, judge, ranked } = openAudit(
    population(4000, (place) => (torn(place) ? 0.5 : 0), {
      confidence: (place) => (torn(place) ? 0.5 : 0.999),
      ancestorRate: () => 0,
    }),
  );
  const { accepted, safe } = judge(draw(1, 300));
  expect(accepted.length + safe.length).toBe(3700);
  expect(accepted.filter((rank) => ranked[rank].confidence > 0.5).length).toBeGreaterThan(1800);
  expect(safe.length).toBeGreaterThan(1700);
});

test("the safe ancestor is the deepest whose candidates add up to the precision", () => {
  const guess = (...others) => ({
    category: looseCategory("Tech > Phones > Cases"),
    confidence: 0.48,
    alternatives: others.map(([path, confidence]) => ({ category: looseCategory(path), confidence })),
  });
  expect(safeAncestor(guess(["Tech > Phones > Chargers", 0.47]), 0.95)?.names).toEqual(["Tech", "Phones"]);
  expect(safeAncestor(guess(["Tech > Phones", 0.3], ["Tech > TVs", 0.2]), 0.95)?.names).toEqual(["Tech"]);
  expect(safeAncestor(guess(["Toys > Phones > Cases", 0.5]), 0.95)).toBeUndefined();
});

test("a larger draw extends a smaller one, and every rank is as likely as any other", () => {
  expect(drawAudit({ population: 50 }, "a", 80).slice(0, 10)).toEqual(drawAudit({ population: 50 }, "a", 10));
  expect(new Set(drawAudit({ population: 50 }, "a", 80)).size).toBe(50);
  const counts = new Array(10).fill(0);
  for (let seed = 0; seed < 3000; seed++)
    for (const rank of drawAudit({ population: 10 }, `${seed}`, 3)) counts[rank]++;
  for (const count of counts) expect(Math.abs(count - 900)).toBeLessThan(90);
});
