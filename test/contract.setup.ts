import { beforeEach } from "vitest";
import { needDatabaseServer } from "./needs.ts";

beforeEach((context) => void needDatabaseServer(context));
