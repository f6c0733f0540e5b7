import { keepPreviousData, QueryClient, useMutation, useQuery } from "@tanstack/react-query";
import type { InputOf, OperationName, OutputOf } from "../../src/operations/catalogue.ts";
import { call, hasCode } from "./client.ts";

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server is usually on this machine, so it does not matter whether the browser thinks it is online.
    queries: {
      networkMode: "always",
      refetchOnWindowFocus: false,
      retry: (failures, error) => failures < 2 && hasCode(error, "offline"),
    },
    mutations: { networkMode: "always" },
  },
});

/** Reads again whatever is on show, but for queries that asked to be left alone. */
export const refresh = () => queryClient.invalidateQueries({ predicate: ({ meta }) => meta?.live !== false });

interface ReadOptions {
  enabled?: boolean;
  /** False for a call that is costly or adds to the journal: it is then not repeated when the project changes. */
  live?: boolean;
  /** Shows the previous input's answer until the new one comes. */
  keepPrevious?: boolean;
}

/** An operation's output, kept up to date as the project changes. */
export function useOperation<Name extends OperationName>(
  name: Name,
  input: InputOf<Name>,
  { enabled, live, keepPrevious }: ReadOptions = {},
) {
  return useQuery<OutputOf<Name>>({
    queryKey: [name, input],
    queryFn: ({ signal }) => call(name, input, signal),
    enabled,
    meta: { live },
    ...(keepPrevious && { placeholderData: keepPreviousData }),
  });
}

/** A quick operation that changes something: `mutate(input)`, `isPending`, `error`. It ends when the screen is current. */
export const useAction = <Name extends OperationName>(name: Name) =>
  useMutation({ mutationFn: (input: InputOf<Name>) => call(name, input), onSettled: refresh });
