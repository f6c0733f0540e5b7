import type { Settings } from "../settings/settings.ts";
import { openArxiv } from "./arxiv/arxiv.ts";
import { openClinicalTrials } from "./clinicaltrials/clinicaltrials.ts";
import type { Connection } from "./connector.ts";
import { openCrossref } from "./crossref/crossref.ts";
import { openEuropePmc } from "./europepmc/europepmc.ts";
import { openGdelt } from "./gdelt/gdelt.ts";
import { Client, DEFAULT_TUNING, type Tuning } from "./http/client.ts";
import type { Network } from "./http/network.ts";
import { REMOTE_SOURCE_IDS } from "./ids.ts";
import { openOpenAlex } from "./openalex/openalex.ts";
import { openPubmed } from "./pubmed/pubmed.ts";
import { openSemanticScholar } from "./semanticscholar/semanticscholar.ts";
import type { Source } from "./source.ts";

type RemoteSourceId = (typeof REMOTE_SOURCE_IDS)[number];

const CONNECTORS: Record<RemoteSourceId, (connection: Connection) => Source> = {
  pubmed: openPubmed,
  europepmc: openEuropePmc,
  openalex: openOpenAlex,
  arxiv: openArxiv,
  semanticscholar: openSemanticScholar,
  crossref: openCrossref,
  clinicaltrials: openClinicalTrials,
  gdelt: openGdelt,
};

export interface RemoteSources {
  get(id: string): Source | undefined;
  /** Empties the cache of replies, which repeat the words of the searches. */
  forgetReplies(): Promise<void>;
  close(): Promise<void>;
}

/** Nothing is loaded or opened before the first request. With no `home`, pacing and the cache are this process's alone. */
export function openRemoteSources(options: {
  home: string | undefined;
  settings: Partial<Settings>;
  tuning?: Partial<Tuning>;
}): RemoteSources {
  const { home, settings } = options;
  const tuning = { ...DEFAULT_TUNING, ...options.tuning };
  const opened = new Map<string, Source>();
  let network: Promise<Network> | undefined;

  function openNetwork(): Promise<Network> {
    network ??= import("./http/network.ts").then(({ Network }) => new Network(home));
    return network;
  }

  function open(id: RemoteSourceId): Source {
    const key = settings[`${id}Key`];
    return CONNECTORS[id]({
      key,
      email: settings.email,
      connect: (service) =>
        new Client({ ...service, key, url: settings[`${id}Url`] ?? service.url }, openNetwork, tuning),
    });
  }

  return {
    get(name) {
      const id = REMOTE_SOURCE_IDS.find((each) => each === name);
      if (id && !opened.has(id)) opened.set(id, open(id));
      return opened.get(name);
    },
    async forgetReplies() {
      const traffic = new (await import("./http/traffic.ts")).Traffic(home);
      traffic.forgetReplies();
      traffic.close();
    },
    async close() {
      const closing = network;
      network = undefined;
      await (await closing)?.close();
    },
  };
}
