import type { Command } from "commander";
import { auditCommand } from "./commands/audit.ts";
import { certifyCommand } from "./commands/certify.ts";
import { checkLabelsCommand } from "./commands/check-labels.ts";
import { classifyCommand } from "./commands/classify.ts";
import { compareCommand } from "./commands/compare.ts";
import { evaluateCommand } from "./commands/evaluate.ts";
import { inspectCommand } from "./commands/inspect.ts";
import { mineCommand } from "./commands/mine.ts";
import { searchCommand } from "./commands/search.ts";
import { trainCommand } from "./commands/train.ts";

/** In the order of `--help`. A command's file imports its task only when it runs, which keeps start-up quick. */
export const commands: readonly ((program: Command) => void)[] = [
  classifyCommand,
  trainCommand,
  evaluateCommand,
  compareCommand,
  auditCommand,
  certifyCommand,
  checkLabelsCommand,
  inspectCommand,
  mineCommand,
  searchCommand,
];
