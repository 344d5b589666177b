import type { Output } from "../../io/atomic-file.ts";
import { defuseFormula } from "./formulas.ts";
import type { Rows, TableWriter } from "./table-writer.ts";

/** Writes CSV or TSV with LF line ends, quoting only the cells that need it. */
export async function delimitedWriter(
  header: readonly string[],
  output: Output,
  separator: "," | "\t",
  exact: boolean,
): Promise<TableWriter> {
  const needsQuotes = new RegExp(`["\\r\\n${separator}]`);
  const needsCare = new RegExp(`^['=+\\-@\\t]|${needsQuotes.source}`);
  function encode(cell: string): string {
    if (cell === "" || !needsCare.test(cell)) return cell;
    const text = exact ? cell : defuseFormula(cell);
    return needsQuotes.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  }
  function write(rows: Rows): Promise<void> {
    let text = "";
    for (const cells of rows) {
      text += encode(cells[0]);
      for (let i = 1; i < cells.length; i++) text += separator + encode(cells[i]);
      text += "\n";
    }
    return output.write(text);
  }
  await write([header]);
  return { ...output, write };
}
