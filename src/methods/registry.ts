import type { Method } from "./method.ts";

/** Each method is imported when it is asked for, so that listing the names costs nothing. */
export const METHODS = {
  text: async () => (await import("./papers/methods.ts")).text,
  "text++": async () => (await import("./papers/methods.ts")).textPlusPlus,
  image: async () => (await import("./papers/methods.ts")).image,
  concat: async () => (await import("./papers/methods.ts")).concat,
  pf: async () => (await import("./papers/methods.ts")).pf,
  "pf++": async () => (await import("./papers/methods.ts")).pfPlusPlus,
  cotraining: async () => (await import("./papers/methods.ts")).cotraining,
  cdpf: async () => (await import("./papers/methods.ts")).cdpf,
  "cdpf++": async () => (await import("./papers/methods.ts")).cdpfPlusPlus,
  rocchio: async () => (await import("./papers/rocchio.ts")).rocchio,
} satisfies Record<string, () => Promise<Method>> as Record<string, () => Promise<Method>>;

export type MethodName = keyof typeof METHODS;

export const DEFAULT_METHOD: MethodName = "cascade";
