// All that the web app imports from the server.
import type { ArchiveRoutes } from "./archive/api-types.ts";
import type { ACCOUNTS } from "./contracts/accounts.ts";
import type { RoutesOf } from "./contracts/contract.ts";
import type { ITEMS } from "./contracts/items.ts";
import type { JOBS } from "./contracts/jobs.ts";
import type { OVERVIEW } from "./contracts/overview.ts";
import type { REVIEW } from "./contracts/review.ts";
import type { SERVICE } from "./contracts/service.ts";
import type { TAXONOMY } from "./contracts/taxonomy.ts";
import type { TRANSFER } from "./contracts/transfer.ts";

export type { Role } from "./contracts/contract.ts";

export type Routes = RoutesOf<typeof ACCOUNTS> &
  RoutesOf<typeof ITEMS> &
  RoutesOf<typeof JOBS> &
  RoutesOf<typeof OVERVIEW> &
  RoutesOf<typeof REVIEW> &
  RoutesOf<typeof SERVICE> &
  RoutesOf<typeof TAXONOMY> &
  RoutesOf<typeof TRANSFER> &
  ArchiveRoutes;

export type User = Routes["POST /api/session"]["output"];
export type Item = Routes["GET /api/items"]["output"]["items"][number];
export type Category = Routes["GET /api/categories"]["output"]["categories"][number];
export type Job = Routes["GET /api/jobs/{key}"]["output"];
export type Audit = Routes["POST /api/audits"]["output"];
export type Overview = Routes["GET /api/overview"]["output"];
