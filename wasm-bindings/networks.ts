// The result of a Bayesian network or an influence diagram.

export type Method = "exact" | "sampling" | "message_passing";

/** By node, and then by state. */
export type ByNode = Record<string, Record<string, number>>;

export interface NetworkResult {
  kind: "network";
  name: string;
  method: Method;
  /** False if the figures are estimates. */
  exact: boolean;
  /** Natural. */
  log_probability_of_evidence: number;
  /** With decisions, under the best policy. */
  posteriors: ByNode;
  /** Of sampling. */
  standard_errors?: ByNode;
  effective_draws?: number;
  /** Of message passing. */
  converged?: boolean;

  /** From here to `information`, only with decisions or utilities. */
  value?: number;
  /** Null unless the first decision is made with nothing more to go on. */
  best?: string | null;
  ties?: string[];
  options?: { name: string; value: number }[];
  /** Only the rules that following it can lead to. */
  policy?: {
    decision: string;
    rules: { if: Record<string, string>; choose: string; probability: number }[];
  }[];
  information?: { name: string; evpi: number; before: string }[];

  /** The rest come with `explain`. False if a part was too much work. */
  explanation_complete?: boolean;
  target?: string;
  target_state?: string;
  /** The mutual information with the target, the greatest first. */
  observe_next?: { name: string; bits: number }[];
  /** The target state's probability without each finding. */
  drivers?: { name: string; without: number }[];
  /** Its probability is given the evidence. */
  most_probable?: { log_probability: number; states: Record<string, string> };
}
