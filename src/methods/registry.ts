import type { Method } from "./method.ts";

/** Each method is imported when it is asked for, so that listing the names costs nothing. */
const LOADERS = {
  cascade: async () => (await import("./cascade/cascade.ts")).cascade,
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
} satisfies Record<string, () => Promise<Method>>;

export type MethodName = keyof typeof LOADERS;

export const METHODS: Readonly<Record<MethodName, () => Promise<Method>>> = LOADERS;

export const DEFAULT_METHOD: MethodName = "cascade";
