import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { inOrder } from "./in-order.ts";

async function* upTo(count) {
  for (let at = 0; at < count; at++) yield at;
}

test("outcomes keep the stream's order, and no more than the limit are under way", async () => {
  let [running, most] = [0, 0];
  const work = async (value) => {
    most = Math.max(most, ++running);
    await setTimeout(value % 3 ? 0 : 5);
    running--;
    return value * 2;
  };
  const outcomes = [];
  for await (const outcome of inOrder(upTo(7), work, 3)) outcomes.push(outcome);
  expect(outcomes).toEqual([0, 2, 4, 6, 8, 10, 12]);
  expect(most).toBe(3);
});

test("a failure is thrown at its turn, after the outcomes before it", async () => {
  const work = (value) => (value > 1 ? Promise.reject(new Error(`failed at ${value}`)) : setTimeout(5, value));
  const outcomes = [];
  const consume = async () => {
    for await (const outcome of inOrder(upTo(5), work, 4)) outcomes.push(outcome);
  };
  await expect(consume()).rejects.toThrow("failed at 2");
  expect(outcomes).toEqual([0, 1]);
});
