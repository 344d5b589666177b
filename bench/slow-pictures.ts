import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { type DataSet, readTable, writeTable } from "./sets.ts";
import { freshFile } from "./sorting.ts";
import type { Bench } from "./suite.ts";

/** The set with its test items' pictures on a local server that waits before each answer. */
export async function withSlowPictures(bench: Bench, set: DataSet, milliseconds: number): Promise<DataSet> {
  const rows = readTable(set.items);
  const pictures = new Map(rows.map(({ image }) => [`/${image}`, readFileSync(join(set.folder, image))]));
  const server = createServer(({ url = "" }, response) => {
    const picture = pictures.get(url);
    setTimeout(
      () => response.writeHead(picture ? 200 : 404, { "content-type": "image/jpeg" }).end(picture),
      milliseconds,
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  bench.defer(() => server.close());
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const linked = rows.map((row) => ({ ...row, image: `${origin}/${row.image}` }));
  return { ...set, items: writeTable(freshFile(set.folder, "csv"), linked) };
}
