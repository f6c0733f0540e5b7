import { useNavigate, useSearch } from "@tanstack/react-router";

type Values = Record<string, string | undefined>;

/** The part of a view's state that belongs in its address, such as the open tab or paper. `undefined` takes a value out. */
export function useAddress(): [Values, (changes: Values, options?: { replace: boolean }) => void] {
  const navigate = useNavigate();
  const values = useSearch({ from: "__root__" });
  return [
    values,
    (changes, options) =>
      void navigate({
        to: ".",
        search: (before: Values) => ({ ...before, ...changes }),
        resetScroll: false,
        ...options,
      }),
  ];
}

/** A dialog that the address names, so that a reload finds it open. */
export function useDialog(name: string) {
  const [{ dialog }, go] = useAddress();
  return {
    isOpen: dialog === name,
    open: () => go({ dialog: name }, { replace: true }),
    close: () => go({ dialog: undefined }, { replace: true }),
  };
}
