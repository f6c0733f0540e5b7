import { hash } from "node:crypto";

export const sha256 = (data: string | Uint8Array): string => hash("sha256", data);

function withSortedKeys(value: unknown): unknown {
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if ("toJSON" in value && typeof value.toJSON === "function") return withSortedKeys(value.toJSON());
  // On a plain object, assigning to this key would set the prototype.
  const sorted: Record<string, unknown> = Object.hasOwn(value, "__proto__") ? Object.create(null) : {};
  for (const key of Object.keys(value).sort()) sorted[key] = withSortedKeys(Reflect.get(value, key));
  return sorted;
}

/** JSON with sorted keys and no spaces, so that equal values have equal hashes on every machine. */
export const canonicalJson = (value: unknown): string => JSON.stringify(withSortedKeys(value));

export const hashOf = (value: unknown): string => sha256(canonicalJson(value));
