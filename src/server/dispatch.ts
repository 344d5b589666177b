import type { Context, Handler } from "hono";
import { HTTPException } from "hono/http-exception";
import type { z } from "zod";
import { InputError } from "../catalog/errors.ts";
import type { User } from "../collection/accounts/tokens.ts";
import { limitBody, readJson } from "./body.ts";
import type { Contract } from "./contracts/contract.ts";
import { JSON_HEADERS, secured } from "./guards.ts";
import type { Call, Route, Services } from "./route.ts";
import { identify } from "./session.ts";

/** Checks who asks, then what they ask, and only then reads the body and calls the route. */
export function dispatch({ name, contract, handle }: Route, services: Services): Handler {
  const changes = !name.startsWith("GET ") && name !== "POST /api/classify";
  const { collection, runtime, features, recent, publicUrl, trustProxy } = services;
  return async (http) => {
    const user = await identify(http, services);
    authorise(contract, user);
    if (contract.upload) limitBody(http, contract.upload);
    const call = {
      collection,
      runtime,
      features,
      recent,
      publicUrl,
      trustProxy,
      http,
      user,
      params: contract.params && check(contract.params, http.req.param()),
      query: contract.query && check(contract.query, queryOf(http)),
      body: contract.body && check(contract.body, await readJson(http)),
    };
    const answer = await handle(call as Call);
    if (changes) recent.clear();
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
