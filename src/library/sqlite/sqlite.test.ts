import { describe } from "vitest";
import { libraryContract } from "../../../test/support/library-contract.ts";

describe("SQLite", () => libraryContract({ engine: "sqlite", rounds: 3 }));
describe("SQLite in a worker", () => libraryContract({ engine: "sqlite", inWorker: true, rounds: 1 }));
