import * as fc from "fast-check";

fc.configureGlobal({ seed: Number(process.env.SEED ?? 20270102) });

// No test may use the developer's settings or reach a real service: each remote source starts at a closed loopback port.
for (const name of Object.keys(process.env)) {
  if (/^LUMEN_(?!TEST_)|_proxy$/i.test(name)) delete process.env[name];
}
for (const id of "PUBMED EUROPEPMC OPENALEX ARXIV SEMANTICSCHOLAR CROSSREF CLINICALTRIALS GDELT".split(" ")) {
  process.env[`LUMEN_${id}_URL`] = "http://127.0.0.1:9/";
}
