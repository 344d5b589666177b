// `npm start` sorts the example shop; `npm start -- ARGS` is `shelfmark ARGS`.
if (process.argv.length > 2) {
  // npm moves to the package's folder, but the user's paths start from where they stand.
  process.chdir(process.env.INIT_CWD ?? ".");
} else {
  const example = "classify example/catalogue.csv --taxonomy example/taxonomy.txt -o sorted.csv";
  console.error(`shelfmark ${example}\n`);
  process.argv.push(...example.split(" "));
}
await import("../dist/cli.js");
