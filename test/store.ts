import { onTestFinished } from "vitest";
import { tempFolder } from "./cli.ts";
import { createDatabase } from "./postgres-server.ts";

/** A new, empty place for a collection, which goes with the test. The contract suite runs once with each database. */
export async function testStore(
  database = process.env.TEST_STORE ?? "sqlite",
): Promise<{ data: string; databaseUrl: string }> {
  const data = tempFolder();
  if (database === "sqlite") return { data, databaseUrl: "" };
  const { url, drop } = await createDatabase(process.env.TEST_DATABASE_URL as string);
  onTestFinished(async () => void (await drop()));
  return { data, databaseUrl: url };
}
