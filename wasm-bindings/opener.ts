import start from "engine-glue";
import { asBytes, asChoice, asOptions, asRequest, asText } from "./arguments.js";
import type { Book, Open } from "./book.js";
import type { EngineBook, Reply } from "./engine.js";
import { ForkwiseError } from "./error.js";
import type { Solution } from "./results.js";
import { Shelf, type Source } from "./shelf.js";

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** As on the command line, each problem starts with the file's name, and indented lines quote a formula. */
function unwrap<T>(reply: Reply<T>, file: string): T {
  if ("value" in reply) return reply.value;
  const lines = reply.error.split("\n").map((line) => (line.startsWith("    ") ? line : `${file}: ${line}`));
  throw new ForkwiseError("input", lines.join("\n"));
}

function openOn(shelf: Shelf, source: Source): Book {
  const { Format, Scope } = shelf.engine;
  const take = (): EngineBook => unwrap(shelf.take(source), source.name);
  const textOf = (reply: Reply<Uint8Array>): string => decoder.decode(unwrap(reply, source.name));
  take(); // a file that cannot be read is refused now
  return {
    solve(options = {}) {
      const request = asRequest(asOptions(options, ["set", "model"]));
      return JSON.parse(textOf(take().solve(request))) as Solution;
    },
    report(options = {}) {
      const {
        format = "text",
        scope = "everything",
        ...rest
      } = asOptions(options, ["format", "scope", "set", "model"]);
      const request = asRequest(rest);
      const chosenFormat = Format[asChoice(format, "format", ["text", "html", "svg", "csv"])];
      const chosenScope = Scope[asChoice(scope, "scope", ["answer", "summary", "everything"])];
      return textOf(take().report(request, chosenFormat, chosenScope));
    },
  };
}

/** Makes `open`, which starts the engine when it is first called. */
export function opener(readEngine: () => Promise<Uint8Array>): Open {
  let shelf: Promise<Shelf> | undefined;
  const load = async (): Promise<Shelf> =>
    // Without locateFile, the glue makes a URL that it has no need of and that a bundle cannot give.
    new Shelf(await start({ wasmBinary: await readEngine(), locateFile: (name) => name }));

  return async (content, name = "Untitled") => {
    const source = { bytes: asBytes(content), name: asText(name, "The file's name") };
    shelf ??= load().catch((error: unknown) => {
      shelf = undefined; // a download that failed may work next time
      throw error;
    });
    return openOn(await shelf, source);
  };
}
