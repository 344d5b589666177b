import type { Route } from "../route.ts";
import { buyingRoutes, sellingRoutes } from "./licensing-routes.ts";
import { profileRoutes } from "./profile-routes.ts";
import { publishingRoutes } from "./publishing-routes.ts";
import { searchRoutes } from "./search-routes.ts";

export const archiveRoutes: readonly Route[] = [
  ...searchRoutes,
  ...profileRoutes,
  ...buyingRoutes,
  ...publishingRoutes,
  ...sellingRoutes,
];
