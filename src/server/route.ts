import type { Context as HonoContext } from "hono";
import type { z } from "zod";
import type { User } from "../collection/accounts/tokens.ts";
import type { Collection } from "../collection/collection.ts";
import type { Context } from "../methods/method.ts";
import type { Contract, Contracts } from "./contracts/contract.ts";
import type { Recent } from "./recent.ts";

/** What all requests share. Its runtime opens no local picture: pass `pictureFolders` for that. */
export interface Services extends Context {
  readonly collection: Collection;
  readonly recent: Recent;
  readonly publicUrl?: URL;
  readonly trustProxy?: boolean;
}

type Parsed<C, Part extends keyof Contract> = C extends Record<Part, infer Schema> ? z.output<Schema> : undefined;

/** A request that has passed its contract. An upload's bytes are in `http.req.raw.body`. */
export interface Call<C extends Contract = Contract> extends Services {
  readonly http: HonoContext;
  readonly user: C["roles"] extends "anyone" ? User | undefined : User;
  readonly params: Parsed<C, "params">;
  readonly query: Parsed<C, "query">;
  readonly body: Parsed<C, "body">;
}

type Answer<C> = C extends { response: z.ZodType }
  ? z.output<C["response"]>
  : C extends { response: string }
    ? Response
    : unknown;

export interface Route {
  /** Such as `GET /api/items/{key}`. */
  readonly name: string;
  readonly tag: string;
  readonly contract: Contract;
  readonly handle: (call: Call) => unknown;
}

/** Pairs each contract with its handler. */
export function implement<All extends Contracts>(
  tag: string,
  contracts: All,
  handlers: { [Name in keyof All]: (call: Call<All[Name]>) => Answer<All[Name]> | Promise<Answer<All[Name]>> },
): Route[] {
  return Object.entries(contracts).map(([name, contract]) => ({
    name,
    tag,
    contract,
    handle: handlers[name] as Route["handle"],
  }));
}
