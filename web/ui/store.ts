import { useSyncExternalStore } from "react";

export interface Store<Value> {
  get(): Value;
  change(next: (value: Value) => Value): void;
  subscribe(listener: () => void): () => void;
}

/** State that outlives the page that made it, and that code outside a component can change. */
export function createStore<Value>(initial: Value): Store<Value> {
  let value = initial;
  const listeners = new Set<() => void>();
  return {
    get: () => value,
    change(next) {
      value = next(value);
      for (const listener of listeners) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

export function useStore<Value>(store: Store<Value>): Value {
  return useSyncExternalStore(store.subscribe, store.get);
}
