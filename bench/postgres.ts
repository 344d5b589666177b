import { type PostgresServer, startPostgres } from "../test/postgres-server.ts";
import type { Bench } from "./suite.ts";

/** A server of the suite's own, set up as in compose.yaml. Commits are flushed to disk. */
export async function benchPostgres(bench: Bench): Promise<PostgresServer> {
  const bin = process.env.POSTGRES_BIN;
  if (!bin) throw new Error("It needs PostgreSQL: run it as scripts/with-postgres.sh npm run bench.");
  const server = await startPostgres(bin, ["shared_buffers = 1GB", "max_wal_size = 8GB"]);
  bench.defer(server.remove);
  return server;
}
