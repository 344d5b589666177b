import { randomBytes, type ScryptOptions, scrypt, timingSafeEqual } from "node:crypto";
import pLimit from "p-limit";
import { InputError } from "../../catalog/errors.ts";

const SHORTEST_PASSWORD = 10;
const COST = { N: 2 ** 15, r: 8, p: 3 };

// A flood of sign-ins must not take all the threads that also read files.
const hashing = pLimit(2);

function derive(password: string, salt: string, cost: ScryptOptions): Promise<Buffer> {
  return hashing(
    () =>
      new Promise<Buffer>((resolve, reject) =>
        scrypt(password.normalize("NFKC"), salt, 32, { ...cost, maxmem: 2 ** 28 }, (error, hash) =>
          error ? reject(error) : resolve(hash),
        ),
      ),
  );
}

export async function hashPassword(password: string): Promise<string> {
  if (password.length < SHORTEST_PASSWORD)
    throw new InputError(`A password needs at least ${SHORTEST_PASSWORD} characters.`);
  const salt = randomBytes(16).toString("base64url");
  return ["scrypt", COST.N, COST.r, COST.p, salt, (await derive(password, salt, COST)).toString("base64url")].join("$");
}

/** Takes as long with no hash, so that the time does not tell who has an account. */
export async function verifyPassword(password: string, stored: string | undefined): Promise<boolean> {
  const [, N, r, p, salt = "", hash] = stored?.split("$") ?? [];
  const derived = await derive(password, salt, stored ? { N: Number(N), r: Number(r), p: Number(p) } : COST);
  return stored !== undefined && timingSafeEqual(derived, Buffer.from(hash, "base64url"));
}
