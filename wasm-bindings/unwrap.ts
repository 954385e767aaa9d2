import type { Reply } from "./engine.js";
import { ForkwiseError } from "./error.js";

/** As on the command line, each problem starts with the file's name, and indented lines quote a formula. */
export function unwrap<T>(reply: Reply<T>, file: string): T {
  if ("value" in reply) return reply.value;
  const lines = reply.error.split("\n").map((line) => (line.startsWith("    ") ? line : `${file}: ${line}`));
  throw new ForkwiseError("input", lines.join("\n"));
}
