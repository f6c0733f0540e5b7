import { journalContract } from "../../test/support/journal-contract.ts";
import { scratchFolder } from "../../test/support/scratch.ts";

journalContract(() => ({ home: scratchFolder() }));
