/** A file that cannot be read or solved, or a call that is wrong. The message gives the place and the cause. */
export class ForkwiseError extends Error {
  override readonly name = "ForkwiseError";

  /** `input` and `usage` match the command line's exit statuses 1 and 2. */
  readonly kind: "input" | "usage";

  constructor(kind: "input" | "usage", message: string) {
    super(message);
    this.kind = kind;
  }
}
