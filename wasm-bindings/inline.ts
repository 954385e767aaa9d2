// The entry point for bundlers. It holds the engine's bytes, since not every bundler copies a .wasm file.
import bytes from "engine-bytes";
import { openers } from "./opener.js";

export { ForkwiseError } from "./error.js";

export const { open, openData } = openers(() => Promise.resolve(bytes));
