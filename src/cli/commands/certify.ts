import type { Command } from "commander";
import { number } from "../../catalog/figures.ts";
import type { CertifySummary } from "../../tasks/certify.ts";
import { describeCertificate } from "../../trust/certificate.ts";
import { addRuntimeOptions, type RuntimeFlags, repeated, share } from "../options.ts";
import { addOutputOptions, addReadOptions, type OutputFlags, type ReadFlags, readOptions } from "../read-options.ts";
import { addTaxonomyOptions, type TaxonomyFlags } from "../taxonomy-options.ts";
import { inTerminal, present } from "../terminal.ts";

interface Flags extends ReadFlags, OutputFlags, TaxonomyFlags, RuntimeFlags {
  readonly audit: string[];
  readonly precision?: number;
  readonly certificate?: string;
}

export function certifyCommand(program: Command): void {
  const command = program
    .command("certify")
    .description("read an audit back, and accept the guesses that it shows to be safe")
    .argument("<sorted>", "the file that was audited")
    .requiredOption("--audit <file>", "the filled-in sample; repeat it for a sample in parts", repeated)
    .option("--precision <share>", "the precision to certify (default: the audit's)", share)
    .option("--certificate <file>", "where the JSON certificate goes (default: beside the output)");
  addRuntimeOptions(addReadOptions(addOutputOptions(addTaxonomyOptions(command)), { ignoreLabels: false })).action(
    async (sorted: string, flags: Flags) => {
      const { certify } = await import("../../tasks/certify.ts");
      const { audit, output } = flags;
      const summary = await inTerminal(flags, (runtime) =>
        certify(sorted, { ...flags, ...runtime, ...readOptions(flags) }),
      );
      present(flags, summary, summarise(summary, audit[0]), flags.for !== "xmp" && (!output || output === "-"));
    },
  );
}

function summarise(summary: CertifySummary, sample: string): string[] {
  const { items, statuses, certificate, certificateFile, drawn, notes } = summary;
  const counts = Object.entries(statuses).map(([status, count]) => `${number(count)} ${status}`);
  const lines = [`${number(items)} items: ${counts.join(", ")}.`, ...notes, ...describeCertificate(certificate)];
  const { next } = certificate;
  if (next) {
    lines.push(
      next.size > drawn
        ? `To add them, run "shelfmark audit" again with --size ${next.size} -o ${sample}`
        : `They are the unanswered ones among the sample's first ${number(next.size)}.`,
    );
  }
  if (certificateFile) lines.push(`The certificate is in ${certificateFile}.`);
  return lines;
}
