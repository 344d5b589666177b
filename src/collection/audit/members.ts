import type { Db } from "../store/dialect.ts";

/** By rank. */
export interface Members {
  readonly keys: Float64Array;
  readonly prospects: readonly { readonly confidence: number }[];
}

export function packMembers(members: readonly { key: number; confidence: number }[]): Uint8Array {
  return new Uint8Array(
    Float64Array.from([...members.map(({ key }) => key), ...members.map(({ confidence }) => confidence)]).buffer,
  );
}

let last: { seed: string; members: Members } | undefined;

/** An audit's members never change, and its page asks for them after every answer. */
export async function readMembers(db: Db, { key, seed }: { key: number; seed: string }): Promise<Members> {
  if (last?.seed === seed) return last.members;
  const row = await db
    .selectFrom("auditMembers")
    .select("members")
    .where("auditKey", "=", key)
    .executeTakeFirstOrThrow();
  const values = new Float64Array(new Uint8Array(row.members).buffer);
  const count = values.length / 2;
  const members = {
    keys: values.subarray(0, count),
    prospects: Array.from(values.subarray(count), (confidence) => ({ confidence })),
  };
  last = { seed, members };
  return members;
}
