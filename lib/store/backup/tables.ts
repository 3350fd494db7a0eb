import type { Migration, SqlSession } from "@/lib/store/migrations";

/** Left out of a backup: caches, the state of running processes, and whatever would let its reader sign in. */
export const NOT_KEPT = [
  "CallSlot",
  "OpenCall",
  "StoredView",
  "Session",
  "Verification",
  "Invitation",
  "SignInTally",
  "CookieSecret",
];

export interface TableShape {
  name: string;
  /** Quoted SQL identifiers, as are `keys`. */
  columns: string[];
  keys: string[];
  serials: string[];
  parents: string[];
}

/** The names of the objects that our migrations create. The database may also hold other programs' objects. */
export function createdBy(migrations: Migration[], kind: "TABLE" | "TYPE" | "FUNCTION"): string[] {
  return migrations.flatMap(({ sql }) =>
    [...sql.matchAll(new RegExp(`CREATE ${kind} "(\\w+)"`, "g"))].flatMap(([, name]) => name ?? []),
  );
}

const SHAPES = `
  SELECT relname::text AS name,
    to_json(array(SELECT quote_ident(attname) FROM pg_attribute
      WHERE attrelid = rel.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum)) AS columns,
    to_json(array(SELECT quote_ident(attname) FROM pg_constraint, unnest(conkey) WITH ORDINALITY AS key(number, place), pg_attribute
      WHERE conrelid = rel.oid AND contype = 'p' AND attrelid = rel.oid AND attnum = key.number ORDER BY place)) AS keys,
    to_json(array(SELECT attname FROM pg_attribute WHERE attrelid = rel.oid AND attnum > 0 AND NOT attisdropped
      AND pg_get_serial_sequence(quote_ident(relname), attname) IS NOT NULL)) AS serials,
    to_json(array(SELECT parent.relname FROM pg_constraint JOIN pg_class parent ON parent.oid = confrelid
      WHERE conrelid = rel.oid AND contype = 'f' AND confrelid <> rel.oid)) AS parents
  FROM pg_class rel WHERE relkind = 'r' AND pg_table_is_visible(oid) AND relname::text IN (SELECT json_array_elements_text($1::text::json))
  ORDER BY relname`;

/** Reads the tables from the database's catalogue, so that none is missed. Each comes after those it references. */
export async function describeTables(session: SqlSession, migrations: Migration[]): Promise<TableShape[]> {
  const names = createdBy(migrations, "TABLE").filter((name) => !NOT_KEPT.includes(name));
  const shapes = (await session.query(SHAPES, [JSON.stringify(names)])).rows as TableShape[];
  const ordered = new Set<TableShape>();
  function add(shape: TableShape): void {
    for (const parent of shapes.filter(({ name }) => shape.parents.includes(name))) add(parent);
    ordered.add(shape);
  }
  shapes.forEach(add);
  return [...ordered];
}
