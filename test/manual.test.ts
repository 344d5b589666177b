import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Command } from "commander";
import { expect, test } from "vitest";
import { commands } from "../src/cli/commands.ts";
import { packageFile } from "../src/io/package-file.ts";

const read = (file) => readFileSync(packageFile(file), "utf8");
const captured = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

const DOCS = readdirSync(packageFile("docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []));
const PAGES = ["README.md", "CONTRIBUTING.md", "bench/README.md", "example/README.md", ...DOCS];

/** A page's text under each heading, by the heading's anchor. */
function sections(page) {
  const anchor = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d -]/gu, "")
      .replaceAll(" ", "-");
  const parts = read(page).split(/^#+ /m);
  return new Map(parts.map((part) => [anchor(part.split("\n")[0]), part]));
}

const program = new Command();
for (const add of commands) add(program);
const withSubcommands = (command) => [command, ...command.commands.flatMap(withSubcommands)];
const flagsOf = (command) => withSubcommands(command).flatMap(({ options }) => options.map(({ long }) => long));
const flagsIn = (text) => captured(text, /(--[a-z][a-z-]*)/g);

test.each(program.commands.map((command) => [command.name(), command]))(
  "cli.md has every option of %s, in its section or one that it links to",
  (name, command) => {
    const cli = sections("docs/cli.md");
    const own = cli.get(name) ?? "";
    const anchors = [name, "the-command-line", "on-a-collection", ...captured(own, /\]\(#([\w-]+)\)/g)];
    const documented = flagsIn(anchors.map((anchor) => cli.get(anchor)).join());
    expect(own).not.toBe("");
    expect(flagsOf(command).filter((flag) => !documented.includes(flag))).toEqual([]);
    for (const subcommand of command.commands) expect(own).toContain(`\`${name} ${subcommand.name()}`);
  },
);

test("cli.md names no option that does not exist", () => {
  const real = ["--help", "--version", ...flagsOf(program)];
  expect(flagsIn(read("docs/cli.md")).filter((flag) => !real.includes(flag))).toEqual([]);
});

test("library.md names every export", () => {
  const exported = captured(read("src/index.ts"), /\{([^}]+)\}/g).flatMap((list) => captured(list, /(\w+)\s*(?:,|$)/g));
  const documented = captured(read("docs/library.md"), /`(\w+)[`(]/g);
  expect(exported).toContain("classify");
  expect(exported.filter((name) => !documented.includes(name))).toEqual([]);
});

test("the README lists every page", () => {
  expect(DOCS.filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
});

test.each(PAGES)("every link in %s leads to a file and its heading", (page) => {
  const broken = captured(read(page), /(?:\]\(|src=")(?!https?:)([^)"]+)/g).filter((link) => {
    const [path, anchor] = link.split("#");
    const file = path ? join(dirname(page), path) : page;
    return !existsSync(packageFile(file)) || (anchor && !sections(file).has(anchor));
  });
  expect(broken).toEqual([]);
});
