import { randomBytes } from "node:crypto";
import { text } from "node:stream/consumers";
import { type Command, Option } from "commander";
import type { Collection } from "../../collection/collection.ts";
import { ROLES, type Role } from "../../collection/store/tables.ts";
import { addDataOption, type DataFlags } from "../data-option.ts";
import { present } from "../terminal.ts";

interface Flags extends DataFlags {
  readonly json?: boolean;
  readonly name?: string;
  readonly role?: Role;
  readonly passwordStdin?: boolean;
}

type Accounts = typeof import("../../collection/accounts/users.ts");
type Action = (
  accounts: Accounts,
  collection: Collection,
  email: string,
  flags: Flags,
) => Promise<[value: unknown, ...lines: string[]]>;

/** A password never goes on the command line, where other users and the shell's history see it. */
async function choosePassword({ passwordStdin }: Flags): Promise<{ password: string; made?: string }> {
  if (passwordStdin) return { password: (await text(process.stdin)).replace(/\r?\n$/, "") };
  const password = randomBytes(15).toString("base64url");
  return { password, made: password };
}

export function usersCommand(program: Command): void {
  const users = addDataOption(program.command("users").description("manage a collection's accounts and API keys"));
  const role = (): Option => new Option("--role <role>", "the role").choices(ROLES);
  const stdin = (): Option =>
    new Option("--password-stdin", "read the password from standard input (default: make one up, and print it)");
  const add = (usage: string, description: string, action: Action): Command =>
    users
      .command(usage, { isDefault: usage === "list" })
      .description(description)
      .configureHelp({ showGlobalOptions: true })
      .option("--json", "print one JSON value in place of the summary")
      .action(async (...given) => {
        const command: Command = given.at(-1);
        const flags = command.optsWithGlobals<Flags>();
        const [{ withCollection }, accounts] = await Promise.all([
          import("../../archive/open.ts"),
          import("../../collection/accounts/users.ts"),
        ]);
        const [value, ...lines] = await withCollection({ ...flags, create: command.name() === "add" }, (collection) =>
          action(accounts, collection, command.args[0], flags),
        );
        present(flags, value, lines);
      });

  add("list", "list the users", async ({ listUsers }, { db }) => {
    const all = await listUsers(db);
    return [
      { users: all },
      ...all.map((user) => `${user.role.padEnd(9)} ${user.email}  ${user.name}`.replace(/\p{Cc}/gu, " ")),
    ];
  });

  add(
    "add <email>",
    "add a user: the first is an admin, later ones are staff",
    async ({ addUser, hasAdmin }, collection, email, flags) => {
      const { password, made } = await choosePassword(flags);
      const { name = email.split("@")[0], role = (await hasAdmin(collection.db)) ? "staff" : "admin" } = flags;
      const user = await addUser(collection, { email, name, role, password });
      return [{ ...user, password: made }, `Added ${user.email} as ${role}.${made ? ` The password is ${made}` : ""}`];
    },
  )
    .option("--name <name>", "the name that the history shows")
    .addOption(role())
    .addOption(stdin());

  add("role <email>", "change a user's role", async ({ changeUser, findUser }, collection, email, flags) => {
    const user = await changeUser(collection, (await findUser(collection.db, email)).key, { role: flags.role });
    return [user, `${user.email} is now ${user.role}.`];
  }).addOption(role().makeOptionMandatory());

  add("password <email>", "give a user a new password", async ({ changeUser, findUser }, collection, email, flags) => {
    const { password, made } = await choosePassword(flags);
    const user = await changeUser(collection, (await findUser(collection.db, email)).key, { password });
    return [{ ...user, password: made }, made ? `The password is now ${made}` : "The password is changed."];
  }).addOption(stdin());

  add(
    "key <email>",
    "print a new API key with a user's rights",
    async ({ findUser }, collection, email, { name = "command line" }) => {
      const { issueToken } = await import("../../collection/accounts/tokens.ts");
      const key = await issueToken(collection, "key", (await findUser(collection.db, email)).key, name);
      return [key, key.secret];
    },
  ).option("--name <name>", "what the key is for");

  add("remove <email>", "remove a user", async ({ removeUser, findUser }, collection, email) => {
    const user = await findUser(collection.db, email);
    await removeUser(collection, user.key);
    return [user, `Removed ${user.email}.`];
  });
}
