import type { RouteObject } from "react-router";

/** The customers' pages, under /archive. */
export const customerRoutes: RouteObject[] = [];
