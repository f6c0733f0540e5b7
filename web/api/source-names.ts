import { useOperation } from "./queries.ts";

/** Gives the name that people know a source's id by. */
export function useSourceName(): (id: string) => string {
  const sources = useOperation("listSources", {}, { live: false }).data?.sources ?? [];
  const syntaxes = useOperation("listSyntaxes", {}, { live: false }).data?.syntaxes ?? [];
  return (id) =>
    id.startsWith("library:")
      ? id.slice("library:".length)
      : ([...sources, ...syntaxes].find((each) => each.id === id)?.name ?? id);
}
