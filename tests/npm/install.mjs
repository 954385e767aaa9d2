import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { scratch } from "../support/scratch.mjs";

export const top = join(import.meta.dirname, "../..");

/** A new project that has the packed package as its one dependency, installed without the network. */
export function install() {
  const project = scratch();
  const npm = (...args) =>
    execFileSync("npm", [...args, "--offline", "--cache", project.path(".cache"), "--loglevel=error"], {
      cwd: project.folder,
      encoding: "utf8",
    });
  project.write("package.json", '{"private": true, "type": "module"}');
  const archive = npm("pack", join(top, "build/npm")).trim();
  npm("install", `./${archive}`, "--no-audit", "--no-fund");
  return project;
}
