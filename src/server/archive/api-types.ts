import type { RoutesOf } from "../contracts/contract.ts";
import type { BUYING, SELLING } from "./licensing-contracts.ts";
import type { PROFILE } from "./profile-contracts.ts";
import type { PUBLISHING } from "./publishing-contracts.ts";
import type { SEARCH } from "./search-contracts.ts";

export type ArchiveRoutes = RoutesOf<
  typeof SEARCH & typeof PROFILE & typeof BUYING & typeof PUBLISHING & typeof SELLING
>;
