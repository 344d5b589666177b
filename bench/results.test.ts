import { expect, it } from "vitest";
import { markdownRow } from "./results.ts";
import { speedRow } from "./speed-row.ts";

const run = (seconds, megabytes = 100) => ({ seconds, megabytes, cpuSeconds: seconds, stdout: "" });
const peer = { name: "svm", run: run(12, 2600), accuracy: 80 };
const target = { times: 3, megabytes: 400 };

it("prints both sides of a speed row, with the ratio", () => {
  expect(markdownRow(speedRow("a|b", { run: run(3), accuracy: 80 }, peer, target))).toBe(
    "| a\\|b | 3.00 s, 100 MB, 80.0% right | svm: 12.0 s, 2,600 MB, 80.0% right | 4.0× | 3×, 400 MB | yes |",
  );
});

it.each([
  ["too slow", { run: run(4.1), accuracy: 90 }],
  ["too large", { run: run(1, 401), accuracy: 90 }],
  ["less accurate than the peer", { run: run(1), accuracy: 79.9 }],
])("fails a speed row that is %s", (_, ours) => {
  expect(speedRow("work", ours, peer, target).met).toBe(false);
});
