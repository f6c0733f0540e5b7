// Terminal and worker tests run the built package, so it must match the source.
export default async function buildFirst() {
  await import("../../scripts/build.mjs");
}
