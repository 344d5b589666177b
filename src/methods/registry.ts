import type { Method } from "./method.ts";

/** Each method is imported when it is asked for, so that listing the names costs nothing. */
export const METHODS = {} satisfies Record<string, () => Promise<Method>> as Record<string, () => Promise<Method>>;

export type MethodName = keyof typeof METHODS;

export const DEFAULT_METHOD: MethodName = "cascade";
