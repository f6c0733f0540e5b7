import { useCallback, useMemo, useSyncExternalStore } from "react";

const listeners = new Set<() => void>();
const PREFIX = "lumen:";

function subscribe(listener: () => void) {
  listeners.add(listener);
  addEventListener("storage", listener);
  return () => {
    listeners.delete(listener);
    removeEventListener("storage", listener);
  };
}

export const readStored = <Value>(key: string): Value | undefined =>
  JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? undefined;

export function store(key: string, value: unknown): void {
  if (value === undefined) localStorage.removeItem(PREFIX + key);
  else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  for (const listener of listeners) listener();
}

/** Forgets every value whose key begins so. */
export function forgetStored(start: string): void {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(PREFIX + start)) store(key.slice(PREFIX.length), undefined);
  }
}

/** State that survives a reload, for anything typed and not yet saved. Setting `undefined` returns it to `initial`. */
export function useStored<Value>(key: string, initial: Value): [Value, (value: Value | undefined) => void] {
  const json = useSyncExternalStore(subscribe, () => localStorage.getItem(PREFIX + key));
  const value = useMemo<Value | null>(() => JSON.parse(json ?? "null"), [json]);
  return [value ?? initial, useCallback((next) => store(key, next), [key])];
}
