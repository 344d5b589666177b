import type { Context, Handler } from "hono";
import { HTTPException } from "hono/http-exception";
import type { z } from "zod";
import { InputError } from "../catalog/errors.ts";
import type { User } from "../collection/accounts/tokens.ts";
import type { Contract } from "./contracts/contract.ts";
import { JSON_HEADERS, secured } from "./guards.ts";
import type { Call, Route, Services } from "./route.ts";
import { identify } from "./session.ts";

const LARGEST_JSON = 4e6;

/** Checks who asks, then what they ask, and only then reads the body and calls the route. */
export function dispatch({ name, contract, handle }: Route, services: Services): Handler {
  const changes = !name.startsWith("GET ") && name !== "POST /api/classify";
  return async (http) => {
    const user = await identify(http, services);
    authorise(contract, user);
    if (contract.upload) limitUpload(http, contract.upload);
    const call = {
      ...services,
      http,
      user,
      params: contract.params && check(contract.params, http.req.param()),
      query: contract.query && check(contract.query, queryOf(http)),
      body: contract.body && check(contract.body, await readJson(http)),
    };
    const answer = await handle(call as Call);
    if (changes) services.recent.clear();
    if (answer instanceof Response) return secured(answer);
    return contract.response ? http.body(JSON.stringify(answer), 200, { ...JSON_HEADERS }) : http.body(null, 204);
  };
}

function authorise({ roles }: Contract, user: User | undefined): void {
  if (roles === "anyone") return;
  if (!user) throw new HTTPException(401, { message: "Sign in, or send an API key as `Authorization: Bearer KEY`." });
  if (!roles.includes(user.role))
    throw new HTTPException(403, { message: `This is for ${roles.join(" or ")} accounts.` });
}

function check(schema: z.ZodType, value: unknown): unknown {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [{ path, message }] = error.issues;
  throw new InputError(path.length > 0 ? `${path.join(".")}: ${message}` : message);
}

function queryOf(http: Context): Record<string, string | string[]> {
  return Object.fromEntries(
    Object.entries(http.req.queries()).map(([name, values]) => [name, values.length > 1 ? values : values[0]]),
  );
}

function tooLarge(limit: number): HTTPException {
  return new HTTPException(413, { message: `The body is over the limit of ${(limit / 1e6).toLocaleString("en")} MB.` });
}

async function readJson(http: Context): Promise<unknown> {
  const length = http.req.header("content-length");
  if (Number(length) > LARGEST_JSON) throw tooLarge(LARGEST_JSON);
  // Counting the bytes needs a web stream, which costs more than all the rest of a small request.
  if (length === undefined) limitUpload(http, LARGEST_JSON);
  const text = await http.req.text();
  try {
    return JSON.parse(text || "{}");
  } catch {
    throw new InputError("The body is not JSON.");
  }
}

function limitUpload(http: Context, limit: number): void {
  if (Number(http.req.header("content-length")) > limit) throw tooLarge(limit);
  const { body } = http.req.raw;
  if (!body || http.req.header("content-length") !== undefined) return;
  let size = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream): void {
      size += chunk.length;
      if (size > limit) throw tooLarge(limit);
      stream.enqueue(chunk);
    },
  });
  http.req.raw = new Request(http.req.url, {
    method: http.req.method,
    headers: http.req.raw.headers,
    body: body.pipeThrough(counter),
    duplex: "half",
  } as RequestInit);
}
