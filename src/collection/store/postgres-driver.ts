import {
  type BinaryOperationNode,
  Kysely,
  OperatorNode,
  PostgresAdapter,
  PostgresDriver,
  PostgresIntrospector,
  type PostgresPool,
  type PostgresPoolClient,
  PostgresQueryCompiler,
  PrimitiveValueListNode,
} from "kysely";
import pg from "pg";
import { OutageError } from "../errors.ts";
import type { Db } from "./dialect.ts";

const { INT8, NUMERIC } = pg.types.builtins;
// Lost connections, a shutdown, exhausted resources, a deadlock, a timed-out session, and a former primary.
const PASSING = /^(08|57P|53|40|25P0[34]|25006)/;

/** Kysely on a pool. 64-bit integers are read as numbers, and a fault that may pass is an `OutageError`. */
export function openPostgres(config: pg.PoolConfig): Db {
  const types = new pg.TypeOverrides();
  for (const type of [INT8, NUMERIC]) types.setTypeParser(type, Number);
  const pool = new pg.Pool({ ...config, types });
  // Unheard, these would end the process. The query that was under way, or the next one, reports the loss.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  const reporting: PostgresPool = {
    async connect() {
      const client = await pool.connect().catch(rethrow);
      const query = (text: string, values: unknown[]): Promise<unknown> => client.query(text, values).catch(rethrow);
      return { query, release: client.release } as PostgresPoolClient;
    },
    end: () => pool.end(),
  };
  return new Kysely({
    dialect: {
      createDriver: () => new PostgresDriver({ pool: reporting }),
      createAdapter: () => new PostgresAdapter(),
      createQueryCompiler: () => new Compiler(),
      createIntrospector: (db) => new PostgresIntrospector(db),
    },
  });
}

function rethrow(cause: NodeJS.ErrnoException): never {
  if (cause instanceof pg.DatabaseError && !PASSING.test(cause.code ?? "")) throw cause;
  throw new OutageError(`The database does not answer: ${cause.message || cause.code}`, { cause });
}

/** PostgreSQL refuses a NUL in text, even to compare it. */
function withoutNul(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNul);
  return typeof value === "string" ? value.replaceAll("\0", "\ufffd") : value;
}

class Compiler extends PostgresQueryCompiler {
  protected override addParameter(parameter: unknown): void {
    super.addParameter(withoutNul(parameter));
  }

  /** A list goes as one array, which is quicker to plan and, as in SQLite, may be empty. */
  protected override visitBinaryOperation(node: BinaryOperationNode): void {
    const { leftOperand, operator, rightOperand } = node;
    if (OperatorNode.is(operator) && operator.operator.endsWith("in") && PrimitiveValueListNode.is(rightOperand)) {
      this.visitNode(leftOperand);
      this.append(operator.operator === "in" ? " = any(" : " <> all(");
      this.appendValue(rightOperand.values);
      this.append(")");
    } else super.visitBinaryOperation(node);
  }
}
