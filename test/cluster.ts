import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { packageFile } from "../src/io/package-file.ts";

const CLI = packageFile("dist/cli.js");

export interface Member {
  readonly process: ChildProcess;
  /** A server's. */
  readonly url: string;
  /** Resolves with the exit status, or the signal that ended it. */
  readonly ended: Promise<number | string>;
}

/** Servers and workers of the built CLI that share one collection. */
export class Cluster {
  readonly #env: NodeJS.ProcessEnv;
  readonly #members: Pick<Member, "process" | "ended">[] = [];
  #key = "";
  /** All that they wrote to standard error. */
  log = "";

  constructor({ data, databaseUrl }: { data: string; databaseUrl: string }, env: NodeJS.ProcessEnv = {}) {
    this.#env = { ...process.env, SHELFMARK_DATA: data, DATABASE_URL: databaseUrl, ...env };
  }

  async run(...args: string[]): Promise<string> {
    return (await promisify(execFile)(process.execPath, [CLI, ...args], { env: this.#env })).stdout;
  }

  async addAdmin(): Promise<void> {
    await this.run("users", "add", "admin@example.com");
    this.#key = (await this.run("users", "key", "admin@example.com")).trim();
  }

  server(): Promise<Member> {
    return this.#start(["serve", "--port", "0", "--no-jobs"]);
  }

  worker(...options: string[]): Promise<Member> {
    return this.#start(["worker", ...options]);
  }

  /** As the admin. Throws unless the answer is a success. */
  async call<Answer>({ url }: Member, route: string, body?: object): Promise<Answer> {
    const [method, path] = route.split(" ");
    const response = await fetch(url + path, {
      method,
      headers: { authorization: `Bearer ${this.#key}` },
      body: body instanceof Uint8Array ? (body as Uint8Array<ArrayBuffer>) : JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${route} answered ${response.status}: ${text}`);
    return text && JSON.parse(text);
  }

  async stop(): Promise<void> {
    for (const member of this.#members) member.process.kill("SIGKILL");
    await Promise.all(this.#members.map(({ ended }) => ended));
  }

  async #start(args: readonly string[]): Promise<Member> {
    const child = spawn(process.execPath, [CLI, ...args, "--threads", "1", "--json"], { env: this.#env });
    const ended = once(child, "close").then(([status, signal]) => status ?? signal);
    this.#members.push({ process: child, ended });
    child.stderr.on("data", (text) => {
      this.log += text;
    });
    const first = await Promise.race([once(createInterface(child.stdout), "line"), ended]);
    if (!Array.isArray(first)) throw new Error(`${args[0]} did not start:\n${this.log}`);
    return { process: child, ended, url: JSON.parse(first[0]).url };
  }
}

/** Asks again and again until there is an answer. */
export async function until<T>(ask: () => Promise<T | undefined | false>, pauseMs = 20): Promise<T> {
  for (;;) {
    const answer = await ask();
    if (answer) return answer;
    await sleep(pauseMs);
  }
}
