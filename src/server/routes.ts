import { archiveRoutes } from "./archive/routes.ts";
import type { Route } from "./route.ts";
import { accountRoutes } from "./routes/accounts.ts";
import { itemRoutes } from "./routes/items.ts";
import { jobRoutes } from "./routes/jobs.ts";
import { overviewRoutes } from "./routes/overview.ts";
import { reviewRoutes } from "./routes/review.ts";
import { serviceRoutes } from "./routes/service.ts";
import { taxonomyRoutes } from "./routes/taxonomy.ts";
import { transferRoutes } from "./routes/transfer.ts";

/** In the order of the API's docs. Of two paths that match, the first serves. */
export const ROUTES: readonly Route[] = [
  ...serviceRoutes(() => ROUTES),
  ...accountRoutes,
  ...transferRoutes,
  ...overviewRoutes,
  ...itemRoutes,
  ...reviewRoutes,
  ...taxonomyRoutes,
  ...jobRoutes,
  ...archiveRoutes,
];
