import { hash } from "node:crypto";

export const sha256 = (data: string | Uint8Array): string => hash("sha256", data);

/** JSON with sorted keys and no spaces, so that equal values have equal hashes on every machine. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_key, member: unknown) =>
    member && typeof member === "object" && !Array.isArray(member)
      ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1)))
      : member,
  );
}

export const hashOf = (value: unknown): string => sha256(canonicalJson(value));
