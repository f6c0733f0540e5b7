import { libraryContract } from "../../../test/support/library-contract.ts";

libraryContract({ engine: "sqlite", rounds: Number(process.env.ROUNDS ?? 4) });
