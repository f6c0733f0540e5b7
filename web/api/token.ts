import { readStored, store, useStored } from "./stored.ts";

export const currentToken = () => readStored<string>("token");
export const setToken = (token: string | undefined) => store("token", token);
export const useToken = () => useStored("token", "")[0];

/** Keeps the token of a sign-in link, and takes it out of the address and the history. */
export function takeTokenFromAddress(): void {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return;
  history.replaceState(history.state, "", location.pathname + location.search);
  setToken(token);
}
