/** The first characters of the cells that `defuseFormula` may change. */
export const FORMULA_STARTS = "'=+-@\t\r";
const FORMULA = /^'*[=+\-@\t\r]/;
const NUMBER = /^'*[+-][\d.,]*$/;
const APOSTROPHE = 39;

function looksLikeFormula(cell: string): boolean {
  return FORMULA.test(cell) && !NUMBER.test(cell);
}

/** A spreadsheet shows a cell with a leading apostrophe as text. Cells that had one get another, so this can be undone. */
export function defuseFormula(cell: string): string {
  return looksLikeFormula(cell) ? `'${cell}` : cell;
}

export function restoreFormula(cell: string): string {
  return cell.charCodeAt(0) === APOSTROPHE && looksLikeFormula(cell) ? cell.slice(1) : cell;
}
