import type { Command } from "commander";
import { number } from "../../catalog/figures.ts";
import type { AuditSummary } from "../../tasks/audit.ts";
import { addRuntimeOptions, count, type RuntimeFlags, share, wholeNumber } from "../options.ts";
import { addReadOptions, type ReadFlags, readOptions } from "../read-options.ts";
import { inTerminal, present } from "../terminal.ts";

interface Flags extends ReadFlags, RuntimeFlags {
  readonly output?: string;
  readonly size?: number;
  readonly seed?: number;
  readonly precision?: number;
  readonly aim?: number;
}

export function auditCommand(program: Command): void {
  const command = program
    .command("audit")
    .description("draw a random sample of a sorted file for a person to check")
    .argument("<sorted>", "the output of classify")
    .option("-o, --output <file>", "the sample; answers already in it are carried over (default: standard output)")
    .option("--size <n>", "rows to draw; a larger size extends the same audit (default: the aim)", count)
    .option("--precision <share>", "the precision to certify (default: 0.95)", share)
    .option("--aim <n>", "the number of answers at which the test is sharpest (default: usually 300)", count)
    .option("--seed <n>", "another seed draws another audit (default: 0)", wholeNumber);
  addRuntimeOptions(addReadOptions(command, { ignoreLabels: false })).action(async (sorted: string, flags: Flags) => {
    const { audit } = await import("../../tasks/audit.ts");
    const { output, size, seed, precision, aim } = flags;
    const summary = await inTerminal(flags, (runtime) =>
      audit(sorted, { ...runtime, ...readOptions(flags), output, size, seed, precision, aim }),
    );
    present(flags, summary, summarise(summary, flags), !output || output === "-");
  });
}

function summarise({ size, answered, population, cut, aim, likely, notes }: AuditSummary, flags: Flags): string[] {
  const lines = [
    `Drew ${number(size)} of the ${number(population)} surest items (confidence ${cut} or more) at random.`,
    ...notes,
  ];
  if (answered > 0) lines.push(`${number(answered)} of them already have your answer.`);
  else {
    lines.push(
      likely
        ? `If the confidences are true, ${number(likely.size)} answers will accept about ${number(likely.accepted)} more items.`
        : "Going by their number and their confidences, an audit of these items is unlikely to accept any. " +
            "Learn from more labels first (classify --to-label), or ask for a lower --precision.",
    );
    if (size !== aim && size < population && flags.aim === undefined) {
      lines.push(
        `The test is sharpest at ${number(aim)} answers. If nobody has checked a row of this file yet, ` +
          `--aim ${size} makes the most of ${number(size)}.`,
      );
    }
  }
  lines.push(
    'From the top down, and skipping none, fill in correct_category: the right category, or "ok" for a right guess.',
    'Then run "shelfmark certify" with the sorted file and --audit.',
  );
  return lines;
}
