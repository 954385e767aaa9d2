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

// What both use, as they do many templates, stays in the first.
const first = functionsIn(objects.filter((each) => !isLater(each)));
const moved = [...functionsIn(objects.filter(isLater))].filter((name) => !first.has(name));
writeFileSync(`${wasm}.later`, moved.join("\n"));

// Parts of two builds then refuse each other, where they would otherwise corrupt memory.
const build = createHash("sha256").update(readFileSync(wasm)).digest("base64url").slice(0, 6);
// With reference types, the stand-ins would get a table of their own.
const features =
  "bulk-memory exception-handling multivalue mutable-globals nontrapping-float-to-int sign-ext simd";
function binaryen(tool: string, ...options: string[]): void {
  const program = join(process.env["EM_BINARYEN_ROOT"] ?? "", "bin", tool);
  execFileSync(program, ["--quiet", ...features.split(" ").map((each) => `--enable-${each}`), ...options], {
    stdio: "inherit",
  });
}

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
