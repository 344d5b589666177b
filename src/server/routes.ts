import type { Route } from "./route.ts";

/** In the order of the API's docs. Of two paths that match, the first serves. */
export const ROUTES: readonly Route[] = [];
