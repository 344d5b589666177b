// The least that an import could do: parse a CSV, and insert its rows into SQLite with a full-text index.
import { createReadStream } from "node:fs";
import { DatabaseSync } from "@photostructure/sqlite";
import Papa from "papaparse";

const [file, database] = process.argv.slice(2);
const db = new DatabaseSync(database);
db.exec(`pragma journal_mode = wal;
  create table items (key integer primary key, id text unique, title text, category text);
  create virtual table words using fts5(title, content = items, content_rowid = key);
  begin`);
const item = db.prepare("insert into items (id, title, category) values (?, ?, ?)");
const words = db.prepare("insert into words (rowid, title) values (?, ?)");
Papa.parse(createReadStream(file, "utf8"), {
  header: true,
  skipEmptyLines: true,
  chunk({ data }) {
    for (const { id, title, category } of data) words.run(item.run(id, title, category).lastInsertRowid, title);
  },
  complete() {
    db.exec("commit");
    db.close();
  },
});
