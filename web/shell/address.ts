import { useNavigate, useSearch } from "@tanstack/react-router";

type Values = Record<string, string | undefined>;

/** The part of a view's state that belongs in its address, such as the open tab or paper. `undefined` takes a value out. */
export function useAddress(): [Values, (changes: Values) => void] {
  const navigate = useNavigate();
  const values = useSearch({ from: "__root__" });
  return [
    values,
    (changes) =>
      void navigate({ to: ".", search: (before: Values) => ({ ...before, ...changes }), resetScroll: false }),
  ];
}
