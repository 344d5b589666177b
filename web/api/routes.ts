import type { Item, Routes } from "../../src/server/api-types.ts";

export type * from "../../src/server/api-types.ts";

export type Route = keyof Routes;
export type Input<R extends Route> = Routes[R]["input"];
export type Output<R extends Route> = Routes[R]["output"];

export type Status = Item["status"];
export type CategoryReference = NonNullable<Item["category"]>;
