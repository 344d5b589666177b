import type { Command } from "commander";
import { auditCommand } from "./commands/audit.ts";
import { backupCommand } from "./commands/backup.ts";
import { certifyCommand } from "./commands/certify.ts";
import { checkLabelsCommand } from "./commands/check-labels.ts";
import { classifyCommand } from "./commands/classify.ts";
import { compareCommand } from "./commands/compare.ts";
import { evaluateCommand } from "./commands/evaluate.ts";
import { exportCommand } from "./commands/export.ts";
import { importCommand } from "./commands/import.ts";
import { inspectCommand } from "./commands/inspect.ts";
import { mineCommand } from "./commands/mine.ts";
import { relocateCommand } from "./commands/relocate.ts";
import { restoreCommand } from "./commands/restore.ts";
import { searchCommand } from "./commands/search.ts";
import { serveCommand } from "./commands/serve.ts";
import { trainCommand } from "./commands/train.ts";
import { usersCommand } from "./commands/users.ts";
import { workerCommand } from "./commands/worker.ts";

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
  importCommand,
  serveCommand,
  workerCommand,
  exportCommand,
  searchCommand,
  usersCommand,
  backupCommand,
  restoreCommand,
  relocateCommand,
];
