// split.ts NM WASM FOLDER OBJECT...: writes workbench.wasm, and later.wasm with the code that a first visit does without.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join, normalize } from "node:path";

const [nm = "", wasm = "", folder = "", ...built] = process.argv.slice(2);
const objects = built.filter((file) => file.endsWith(".o")).map(normalize);
/** cmake/sources.cmake names the units. */
const isLater = (object: string): boolean => object.includes("unity_later_");

function functionsIn(files: string[]): Set<string> {
  const options = ["--defined-only", "--format=just-symbols"];
  return new Set(
    execFileSync(nm, [...options, ...files], { encoding: "utf8", maxBuffer: 2 ** 28 }).split("\n"),
  );
}

// Parts of two builds then refuse each other, where they would otherwise corrupt memory.
const build = createHash("sha256").update(readFileSync(wasm)).digest("base64url").slice(0, 6);
// With reference types, the stand-ins would get a table of their own.
const features =
  "bulk-memory exception-handling multivalue mutable-globals nontrapping-float-to-int sign-ext simd";
function binaryen(tool: string, ...options: string[]): string {
  const program = join(process.env["EM_BINARYEN_ROOT"] ?? "", "bin", tool);
  const enabled = features.split(" ").map((each) => `--enable-${each}`);
  return execFileSync(program, ["--quiet", ...enabled, ...options], { encoding: "utf8", maxBuffer: 2 ** 29 });
}

/** The functions of the later units, and all that only those call. */
function laterFunctions(): string[] {
  // What both define, as they do many templates, goes by its callers.
  const shared = functionsIn(objects.filter((each) => !isLater(each)));
  const later = new Set([...functionsIn(objects.filter(isLater))].filter((name) => !shared.has(name)));
  const namesIn = (text: string, pattern: RegExp): string[] =>
    [...text.matchAll(pattern)].map(([, name = ""]) => name);
  const [heading = "", ...bodies] = binaryen("wasm-dis", wasm).split("\n (func $");
  const callees = new Map(
    bodies.map((body) => [/^\S+/.exec(body)?.[0] ?? "", namesIn(body, /call \$([^\s)]+)/g)]),
  );
  // Whatever is exported or has its address taken could be called from anywhere.
  const roots = namesIn(heading, /^ \((?:elem|export|start) (.*)/gm).flatMap((line) =>
    namesIn(line, /\$([^\s)]+)/g),
  );
  const first = new Set(roots.filter((name) => !later.has(name)));
  for (const name of first) {
    for (const callee of callees.get(name) ?? []) {
      // The linker may have kept a later unit's copy of a template, which calls that unit's copies of others.
      if (!later.has(callee) || /^_ZNK?St/.test(callee)) first.add(callee);
    }
  }
  return [...callees.keys()].filter((name) => !first.has(name));
}

writeFileSync(`${wasm}.later`, laterFunctions().join("\n"));
const parts = [join(folder, "workbench.wasm"), join(folder, "later.wasm")] as const;
binaryen(
  "wasm-split",
  wasm,
  `--split-funcs=@${wasm}.later`,
  "--export-prefix=%",
  `--import-namespace=${build}`,
  `--placeholder-namespace=${build}`,
  `--primary-output=${parts[0]}`,
  `--secondary-output=${parts[1]}`,
);
for (const part of parts) binaryen("wasm-opt", "-Oz", part, "-o", part);
