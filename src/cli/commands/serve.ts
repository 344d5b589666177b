import { type Command, Option } from "commander";
import type { ServeOptions } from "../../server/serve.ts";
import { addDataOption } from "../data-option.ts";
import { addRuntimeOptions, type RuntimeFlags, wholeNumber } from "../options.ts";
import { inTerminal, present } from "../terminal.ts";

export function serveCommand(program: Command): void {
  const command = addDataOption(
    program.command("serve").description("serve a collection's web app and HTTP API, and run its jobs"),
  )
    .option("--port <n>", "the port; 0 takes a free one (default: 3000)", wholeNumber)
    .option("--host <address>", "the address to listen on (default: 127.0.0.1, this machine only)")
    .addOption(
      new Option("--public-url <url>", "where people reach it, when that is by a name or through a proxy").env(
        "SHELFMARK_PUBLIC_URL",
      ),
    )
    .option("--trust-proxy", "take a client's address from X-Forwarded-For")
    .option("--no-jobs", "leave the jobs to other processes");
  addRuntimeOptions(command).action(async (flags: ServeOptions & RuntimeFlags) => {
    const { serve } = await import("../../server/serve.ts");
    const onListening: ServeOptions["onListening"] = (urls) =>
      present(flags, urls, [
        `Shelfmark is at ${urls.url}`,
        ...(urls.setupUrl ? [`Open this link to become its first admin: ${urls.setupUrl}`] : []),
      ]);
    await inTerminal(flags, (runtime) => serve({ ...flags, ...runtime, onListening }));
  });
}
