import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { wavePicture } from "../src/signals/features.testing.ts";
import { offers, parseRows, readRows, toCsv, unlabelled } from "../src/tasks/kitchen.testing.ts";
import { CLI, runCli, tempFolder } from "./cli.ts";

const examples = offers("example", 120);
const truths = offers("item", 36);
const FILES = { "examples.csv": toCsv(examples), "items.csv": toCsv(unlabelled(truths)) };

function shop(more = {}) {
  const cwd = tempFolder({ ...FILES, ...more });
  return { cwd, run: (line, input?) => runCli(line.split(" "), { cwd, input }) };
}

test("train and classify print the JSON that scripts rely on, and write every row back in order", async () => {
  const { cwd, run } = shop();
  const trained = await run("train examples.csv -o shop.model --json");
  expect(JSON.parse(trained.stdout)).toMatchObject({ method: "cascade", categories: 6, estimatedAccuracy: 1 });
  const { status, stdout } = await run("classify items.csv --model shop.model -o sorted.csv --json");
  expect(status).toBe(0);
  const { items, statuses, signals } = JSON.parse(stdout);
  const rows = readRows(join(cwd, "sorted.csv"));
  const count = (wanted) => rows.filter((row) => row.status === wanted).length;
  expect({ items, statuses, signals }).toEqual({
    items: 36,
    statuses: { kept: 0, accepted: 0, suggested: count("suggested"), review: count("review") },
    signals: { words: 36, meaning: 0, picture: 0 },
  });
  expect(Object.keys(rows[0]).slice(0, 7).join()).toBe(
    "id,title,category,predicted_category,confidence,status,review_reason",
  );
  expect(rows.map((row) => [row.id, row.predicted_category])).toEqual(truths.map(({ id, labels }) => [id, labels[0]]));
});

test("standard input is sorted to standard output, with the summary on standard error", async () => {
  const { run } = shop();
  const whole = await run("classify - --precision 0.995", toCsv([...examples, ...unlabelled(truths)]));
  const predicted = ({ stdout }) => parseRows(stdout).map((row) => row.predicted_category);
  expect(predicted(whole)).toEqual([...examples, ...truths].map(({ labels }) => labels[0]));
  expect(whole.stderr).toMatch(/Read 156 items.*Estimated accuracy.*kept +120.*at least 99.5% right.*Next:/s);

  await run("train - -o shop.model", FILES["examples.csv"]);
  expect(predicted(await run("classify - --model shop.model", FILES["items.csv"]))).toEqual(
    predicted(whole).slice(120),
  );
});

test("with pictures and self-training, threads change nothing, and unreadable pictures are counted and named", async () => {
  const all = offers("offer", 78, { terse: 0.3 }).map((item, at) => ({ ...item, picture: `${at % 12}.png` }));
  const pictures = Object.fromEntries(
    await Promise.all(
      all.slice(0, 12).map(async ({ picture }, at) => [picture, await wavePicture(32 + 16 * (at % 6), at)]),
    ),
  );
  const broken = ["absent.png", "cut.png", "page.png"].map((picture) => ({
    id: picture,
    title: "Elva bread toaster",
    picture,
  }));
  const { cwd, run } = shop({
    ...pictures,
    "cut.png": pictures["5.png"].subarray(0, 200),
    "page.png": "<html>Not found</html>",
    "shop.csv": toCsv([...broken, ...all.slice(0, 42), ...unlabelled(all.slice(42))]),
  });
  const [one] = await Promise.all(
    [1, 2].map((threads) => run(`classify shop.csv --thorough --threads ${threads} -o ${threads}.csv`)),
  );
  expect(readFileSync(join(cwd, "2.csv"), "utf8")).toBe(readFileSync(join(cwd, "1.csv"), "utf8"));
  expect(one.stdout).toMatch(/Self-training learnt.*picture 36/s);
  expect(one.stdout).toMatch(
    /3 pictures could not be read.*row 2, \S*absent.png.*row 3, \S*cut.png.*row 4, \S*page.png/s,
  );
  const sorted = readRows(join(cwd, "1.csv")).slice(0, 3);
  expect(sorted.map((row) => row.predicted_category)).toEqual(Array(3).fill("Cooking > Toasters"));
});

test("check-labels puts the wrong labels first, each with its likelier category", async () => {
  const wrong = [3, 40, 77];
  const spoilt = examples.map((item, at) => (wrong.includes(at) ? { ...item, labels: examples[at + 1].labels } : item));
  const { run } = shop({ "spoilt.csv": toCsv(spoilt) });
  const [table, json] = await Promise.all([run("check-labels spoilt.csv"), run("check-labels spoilt.csv --json")]);
  expect(
    new Set(
      parseRows(table.stdout)
        .slice(0, 3)
        .map((row) => `${row.id} ${row.likelier_category}`),
    ),
  ).toEqual(new Set(wrong.map((at) => `${examples[at].id} ${examples[at].labels[0]}`)));
  expect(new Set(JSON.parse(json.stdout).doubtful.map(({ row }) => row - 2))).toEqual(new Set(wrong));
});

test.each([
  ["classify items.csv --examples one.csv", /All the examples have one category, "Kettles"/],
  ["classify header.csv --examples examples.csv", /header.csv: there is a header, but no rows/],
  ["classify items.csv", /No row has a category/],
  ["classify absent.csv --examples examples.csv", /absent.csv: there is no such file/],
  ["classify items.csv --model examples.csv", /not a Shelfmark model/],
  ["classify items.csv --model m --examples examples.csv", /--examples would do nothing/],
  ["classify items.csv --model m --gamma 0", /--gamma would do nothing/],
  ["classify items.csv --precision 95", /between 0 and 1/],
  ["train examples.csv -o examples.csv", /also an input/],
  ["check-labels examples.csv -o ./examples.csv", /also an input/],
  // These would fail on their examples too, which shows that the outputs are checked before the long work.
  ["train one.csv -o absent/shop.model", /its folder does not exist/],
  ["classify one.csv -o absent/sorted.csv", /its folder does not exist/],
  ["classify one.csv -o sorted.csv --to-label 5 --to-label-file ./sorted.csv", /the sorted rows go there too/],
  ["classify one.csv --to-label 5 --to-label-file one.csv", /also an input/],
  ["classify one.csv --to-label-file ask.csv", /needs --to-label/],
])("%s exits with 2 and a message, and changes no file", async (line, message) => {
  const { cwd, run } = shop({
    "one.csv": "title,category\nred kettle,Kettles\njug,Kettles\n",
    "header.csv": "id,title\n",
  });
  const { status, stdout, stderr } = await run(line);
  expect(stderr).toMatch(message);
  expect({ status, stdout, files: readdirSync(cwd).length }).toEqual({ status: 2, stdout: "", files: 4 });
  expect(readFileSync(join(cwd, "examples.csv"), "utf8")).toBe(FILES["examples.csv"]);
});

test.for(["train examples.csv", "classify examples.csv"])(
  "%s on a full disk exits with 1, and leaves the earlier output",
  (line, context) => {
    if (process.platform === "win32") context.skip("Windows has no limit on a file's size");
    const { cwd } = shop({ "out.csv": "earlier" });
    const command = [process.execPath, CLI, ...line.split(" "), "--signals", "words", "-o", "out.csv"];
    const { status, stderr } = spawnSync("sh", ["-c", 'ulimit -f 1; exec "$@"', "sh", ...command], {
      cwd,
      encoding: "utf8",
    });
    expect(status).toBe(1);
    expect(stderr.trim().split("\n").at(-1)).toBe("out.csv: there is no room left to write it.");
    expect(readFileSync(join(cwd, "out.csv"), "utf8")).toBe("earlier");
    expect(readdirSync(cwd)).toHaveLength(3);
  },
);
