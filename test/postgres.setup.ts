import { startPostgres } from "./postgres-server.ts";

/** Vitest's global set-up: with POSTGRES_BIN and no TEST_DATABASE_URL, the run has a server of its own. */
export default async function setUp(): Promise<(() => void) | undefined> {
  if (process.env.TEST_DATABASE_URL || !process.env.POSTGRES_BIN) return undefined;
  const server = await startPostgres(process.env.POSTGRES_BIN, ["fsync = off", "max_connections = 500"]);
  process.env.TEST_DATABASE_URL = server.url;
  return server.remove;
}
