import { FeedParser } from "./feed-parser.ts";
import { Spool } from "./spool.ts";
import type { TableContent } from "./table.ts";

/**
 * Reads an RSS or Atom feed as a table. The header is known only at the end, and parsing XML is slow, so the rows are
 * parsed once and set aside.
 */
export async function openFeed(file: string, texts: AsyncIterable<string>): Promise<TableContent> {
  const parser = new FeedParser(file);
  const spool = new Spool();
  try {
    for await (const text of texts) {
      const rows = parser.write(text);
      if (rows.length > 0) spool.push(rows);
    }
    parser.end();
  } catch (error) {
    spool.close();
    throw error;
  }
  const header = [...parser.columns.keys()];
  const { length } = spool;
  let read = 0;
  return {
    format: parser.format,
    header,
    notes: [],
    shareRead: () => read / length,
    async *batches(again) {
      let row = 1;
      try {
        for (read = 0; read < length; read++) {
          const rows = spool.at(read, header.length);
          yield { rows, numbers: rows.map(() => row++) };
        }
      } finally {
        if (!again) spool.close();
      }
    },
  };
}
