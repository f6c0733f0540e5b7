import type { Engine } from "../engine.ts";
import { indexName } from "./documents.ts";
import { deleteIndexes, importIntoOpenSearch } from "./import.ts";
import { OpenSearchSearcher } from "./searcher.ts";
import { connect, explainServerError } from "./server.ts";

/** Keeps the records on a server. The library's file only names the index that is current. */
export function openSearchEngine(address: string | undefined): Engine {
  const client = connect(address);
  return {
    async add(file, generation, batches) {
      const before = file.contents();
      const libraryId = file.id();
      // An index that cannot be deleted now is deleted by the next import, or with the library.
      const discard = (unused: string) =>
        client.indices.delete({ index: indexName(libraryId, unused) }).catch(() => {});
      const counts = await importIntoOpenSearch(client, { libraryId, generation, before }, batches).catch(
        async (error: unknown) => {
          await discard(generation);
          return explainServerError(error);
        },
      );
      file.commit({ engine: "opensearch", records: counts.records, generation });
      if (before) await discard(before.generation);
      return counts;
    },
    searcher: (file, { generation }) => new OpenSearchSearcher(client, indexName(file.id(), generation), generation),
    remove: (file) => deleteIndexes(client, file.id()).catch(explainServerError),
    close: () => client.close(),
  };
}
