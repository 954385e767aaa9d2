// split.ts NM WASM FOLDER OBJECT...: writes workbench.wasm, and later.wasm with the code that a first visit does without.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Any choice here works, but a function that the start does need holds the page until later.wasm has come. */
const later = [
  /_core\.dir\/(api|convert|simulation)\//,
  /_core\.dir\/analysis\/(scenarios|study|two_way)/,
  /_core\.dir\/network\/(?!cell_table|names|network)/,
  /_core\.dir\/report\/(network_|policy|simulation|to_)/,
  /_core\.dir\/scene\/(network_|what_if)/,
  /_ui\.dir\/(analysis\/|editors\/network_|errands)/,
];

const [nm = "", wasm = "", folder = "", ...objects] = process.argv.slice(2);
const isLater = (object: string): boolean => later.some((pattern) => pattern.test(object));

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
const features =
  "bulk-memory exception-handling multivalue mutable-globals nontrapping-float-to-int reference-types sign-ext simd";
execFileSync(
  join(process.env["EM_BINARYEN_ROOT"] ?? "", "bin/wasm-split"),
  [
    wasm,
    "--quiet",
    ...features.split(" ").map((feature) => `--enable-${feature}`),
    `--split-funcs=@${wasm}.later`,
    "--export-prefix=%",
    `--import-namespace=${build}`,
    `--placeholder-namespace=${build}`,
    `--primary-output=${join(folder, "workbench.wasm")}`,
    `--secondary-output=${join(folder, "later.wasm")}`,
  ],
  { stdio: "inherit" },
);
