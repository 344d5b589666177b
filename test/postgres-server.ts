import { execFile, execFileSync, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { appendFileSync, chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";

export interface PostgresServer {
  readonly url: string;
  /** Holds `postmaster.pid`. */
  readonly data: string;
  /** Stops without a checkpoint, as in a power cut. */
  crash(): Promise<unknown>;
  start(): Promise<unknown>;
  remove(): void;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** A throwaway server on a loopback port, from the programs in `bin`. Settings are lines of postgresql.conf. */
export async function startPostgres(bin: string, settings: readonly string[] = []): Promise<PostgresServer> {
  const folder = mkdtempSync(join(tmpdir(), "shelfmark-postgres-"));
  const [data, secret, password, port] = [
    join(folder, "data"),
    join(folder, "password"),
    randomUUID(),
    await freePort(),
  ];
  // PostgreSQL refuses to run as root.
  const [uid, gid] =
    process.getuid?.() === 0 ? ["-u", "-g"].map((id) => Number(execFileSync("id", [id, "nobody"]))) : [];
  if (uid !== undefined) chownSync(folder, uid, gid);
  const run = (program: string, ...args: string[]): Promise<unknown> =>
    promisify(execFile)(join(bin, program), ["--pgdata", data, ...args], { uid, gid, cwd: folder });

  writeFileSync(secret, password);
  await run(
    "initdb",
    "--username=shelfmark",
    `--pwfile=${secret}`,
    "--auth=scram-sha-256",
    "--encoding=UTF8",
    "--no-locale",
    "--no-sync",
  );
  const own = [`port = ${port}`, "listen_addresses = '127.0.0.1'", "unix_socket_directories = ''"];
  appendFileSync(join(data, "postgresql.conf"), [...own, ...settings, ""].join("\n"));
  const server: PostgresServer = {
    url: `postgres://shelfmark:${password}@127.0.0.1:${port}/postgres`,
    data,
    crash: () => run("pg_ctl", "stop", "--mode=immediate"),
    start: () => run("pg_ctl", "start", "--timeout=600", "--log", join(folder, "log")),
    remove() {
      process.off("exit", server.remove);
      spawnSync(join(bin, "pg_ctl"), ["--pgdata", data, "stop", "--mode=immediate"], { uid, gid, cwd: folder });
      rmSync(folder, { recursive: true, force: true });
    },
  };
  // The server is no child of ours, and would outlive an interrupted run.
  process.on("exit", server.remove);
  await server.start();
  return server;
}

export async function query(url: string, text: string): Promise<pg.QueryResultRow[]> {
  const client = new pg.Client(url).on("error", () => {});
  await client.connect();
  try {
    return (await client.query(text)).rows;
  } finally {
    await client.end();
  }
}

export async function createDatabase(serverUrl: string): Promise<{ url: string; drop(): Promise<unknown> }> {
  const name = `shelfmark_test_${randomUUID().replaceAll("-", "")}`;
  await query(serverUrl, `create database ${name}`);
  const url = Object.assign(new URL(serverUrl), { pathname: name }).href;
  return { url, drop: () => query(serverUrl, `drop database ${name} with (force)`) };
}
