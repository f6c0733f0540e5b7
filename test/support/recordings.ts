import { readFileSync } from "node:fs";

const FOLDER = "../shared/apis/recordings";

export const recordedBody = (service, file) => readFileSync(`${FOLDER}/${service}/${file}`, "utf8");

/** A service's real replies, by file name. */
export function recordingsOf(service) {
  const index = JSON.parse(recordedBody(service, "index.json"));
  return new Map(index.map(({ file, status }) => [file, { status: status ?? 200, body: recordedBody(service, file) }]));
}
