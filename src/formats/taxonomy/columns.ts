import { columnKey } from "../column-names.ts";

/** Header names as `columnKey` spells them. */
const ROLES = {
  id: /^((category|cat|term|concept)?(id|code|key)|gid|uri|qcode|newscodeqcode(flat)?)$/,
  path: /^((category|full)?path|fullname|category|categories|categoria|breadcrumbs?|taxonomy|ruta)$/,
  name: /^((category)?name|(pref)?label|title|nombre)$/,
  parent: /^(parent(category)?(id|code|key|name)?|broader)$/,
  level: /^((category)?(level|lvl|tier|l)\d+(name|newscode)?|category\d|(sub)+category|(main|top)category)$/,
  definition: /^(definition|description|scopenote|definicion|descripcion)$/,
  synonyms: /^(synonyms?|altlabels?|keywords|sinonimos)$/,
  alias: /^(notation|alias(es)?|subjectcodemapping)$/,
  retired: /^(retired(date)?|deprecated)$/,
} as const;
const LANGUAGE_SUFFIX = /^(.+?)\s*(?:\(([a-z]{2,3}(?:-\w+)?)\)|[_@]([a-z]{2}(?:-\w+)?))$/i;

export type Role = keyof typeof ROLES;

export interface Column {
  readonly index: number;
  /** From a header such as `Name (es)` or `label_es`, else "". */
  readonly language: string;
}

export type Columns = Readonly<Record<Role, readonly Column[]>>;

export function roleOf(header: string): Role | undefined {
  const plain = columnKey(header);
  return (Object.keys(ROLES) as Role[]).find((role) => ROLES[role].test(plain));
}

/** The columns of a taxonomy table, if these cells are its header. */
export function readHeader(cells: readonly string[]): Columns | undefined {
  const found = cells.map((cell, index) => {
    const [, stem = "", bracketed, suffixed] = LANGUAGE_SUFFIX.exec(cell.trim()) ?? [];
    const role = roleOf(cell);
    return { index, role: role ?? roleOf(stem), language: role ? "" : (bracketed ?? suffixed ?? "") };
  });
  const having = (role: Role): Column[] => found.filter((column) => column.role === role);
  const columns = Object.fromEntries(Object.keys(ROLES).map((role) => [role, having(role as Role)])) as Record<
    Role,
    Column[]
  >;
  if (columns.path.length + columns.name.length + columns.level.length === 0) return undefined;
  // Beside "subcategory", "category" is the first level and not a whole path.
  const first = columns.path.filter(({ index }) => /^\s*category\s*$/i.test(cells[index]));
  if (first.length === 0 || columns.level.length === 0) return columns;
  return { ...columns, path: [], level: [...first, ...columns.level].sort((a, b) => a.index - b.index) };
}
