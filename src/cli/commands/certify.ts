import type { Command } from "commander";
import type { CertifySummary } from "../../tasks/certify.ts";
import { describeCertificate } from "../../trust/certificate.ts";
import { type RuntimeFlags, repeated, share } from "../options.ts";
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
  addReadOptions(addOutputOptions(addTaxonomyOptions(command)), { ignoreLabels: false })
    .option("--json", "print one JSON value in place of the summary")
    .action(async (sorted: string, flags: Flags) => {
      const { certify } = await import("../../tasks/certify.ts");
      const { audit, output } = flags;
      const summary = await inTerminal(flags, (runtime) =>
        certify(sorted, { ...flags, ...runtime, ...readOptions(flags) }),
      );
      present(flags, summary, summarise(summary, audit[0]), !output || output === "-");
    });
}

function summarise({ items, statuses, certificate, certificateFile, notes }: CertifySummary, sample: string): string[] {
  const counts = Object.entries(statuses).map(([status, count]) => `${count.toLocaleString("en")} ${status}`);
  const lines = [
    `${items.toLocaleString("en")} items: ${counts.join(", ")}.`,
    ...notes,
    ...describeCertificate(certificate),
  ];
  if (certificate.next) {
    lines.push(
      `Those are the blank rows among the first ${certificate.next.size} drawn. If the sample is shorter, extend it: ` +
        `run "shelfmark audit" again with --size ${certificate.next.size} -o ${sample}`,
    );
  }
  if (certificateFile) lines.push(`The certificate is in ${certificateFile}.`);
  return lines;
}
