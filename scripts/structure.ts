// Holds three rules of the layout: includes run one way, no two headers' types share a name, and every message of
// the catalog is used.
import { globSync, readFileSync } from "node:fs";

/** A folder includes only itself and those before it. */
const order = [
  ..."text math formula model data table tree risks network classify markov learn convert workbook analysis simulation scene report io api"
    .split(" ")
    .map((folder) => `core/${folder}/`),
  ..."host ui wasm-bindings web desktop cli tests bench".split(" ").map((folder) => `${folder}/`),
];
const kinds = ["core/table/", "core/tree/", "core/risks/", "core/network/", "core/classify/", "core/markov/"];

const folderOf = (path: string): string => order.find((folder) => path.startsWith(folder)) ?? "";
const read = (path: string): string => readFileSync(path, "utf8");
const faults: string[] = [];
const used = new Set<string>();
const homes = new Map<string, string>();

for (const path of globSync(order.map((folder) => `${folder}**/*.{cpp,hpp}`))) {
  const text = read(path);
  const own = folderOf(path);
  for (const [, included = ""] of text.matchAll(/^#include "(.+)"/gm)) {
    const other = folderOf(included);
    const crossesKinds = own !== other && kinds.includes(own) && kinds.includes(other);
    if (order.indexOf(other) > order.indexOf(own) || crossesKinds)
      faults.push(`${path} must not include ${included}`);
  }
  // The linker would silently take one type's functions for the other's.
  const space = /^namespace (\S+) \{/m.exec(text)?.[1] ?? "";
  for (const [, name = ""] of path.endsWith(".hpp")
    ? text.matchAll(/^(?:struct|class|enum class) (\w+)[^;\n]*\{/gm)
    : []) {
    const home = homes.get(`${space}::${name}`);
    if (home) faults.push(`${path} and ${home} both define ${name}`);
    homes.set(`${space}::${name}`, path);
  }
  if (/^(core|ui)\//.test(path) && text.includes("__EMSCRIPTEN__"))
    faults.push(`${path} must not know its platform`);
  if (own !== "tests/") for (const [, id = ""] of text.matchAll(/Msg::(\w+)/g)) used.add(id);
}
for (const path of globSync("core/text/messages/*.def")) {
  for (const [, id = ""] of read(path).matchAll(/^MESSAGE\((\w+),/gm)) {
    if (!used.has(id)) faults.push(`${path}: ${id} is never used`);
  }
}

for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
