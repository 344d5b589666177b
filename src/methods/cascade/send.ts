import { randomUUID } from "node:crypto";
import type { Sent } from "./cascade.thread.ts";
import type { Learners } from "./state.ts";

const sent = new WeakMap<Learners, Sent>();

/** The learners as the threads take them, under one id for as long as they live. */
export function send(from: Learners): Sent {
  const { words, meaning, picture, families } = from;
  const found = sent.get(from) ?? { id: randomUUID(), learners: { words, meaning, picture, families } };
  sent.set(from, found);
  return found;
}
