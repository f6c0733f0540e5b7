import type { CallOptions } from "../open-lumen.ts";
import type { InputOf, OperationName, OutputOf } from "../operations/catalogue.ts";

/** Calls operations as one actor. */
export type Caller = <Name extends OperationName>(
  name: Name,
  input: InputOf<Name>,
  options?: Pick<CallOptions, "signal" | "onNotice">,
) => Promise<OutputOf<Name>>;

export interface Callers {
  /** Every tool runs as an agent, whoever connected. */
  asAgent: Caller;
  /** Records the answer to an elicitation. Left out when the client cannot be trusted to speak for a researcher. */
  asResearcher?: Caller;
}
