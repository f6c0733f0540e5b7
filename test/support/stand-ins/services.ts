import { arxiv } from "./arxiv.ts";
import { clinicaltrials } from "./clinicaltrials.ts";
import { crossref } from "./crossref.ts";
import { europepmc } from "./europepmc.ts";
import { gdelt } from "./gdelt.ts";
import { openalex } from "./openalex.ts";
import { pubmed } from "./pubmed.ts";
import { semanticscholar } from "./semanticscholar.ts";
import { serve } from "./server.ts";

const SERVICES = { pubmed, europepmc, openalex, arxiv, semanticscholar, crossref, clinicaltrials, gdelt };

/** A loopback stand-in for the remote source `id` that holds `options.records`. */
export const serveStandIn = (id, options) => serve(SERVICES[id](options), options);
