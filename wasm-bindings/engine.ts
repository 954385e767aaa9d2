// What engine.cpp exports.
import type { Format, Scope } from "./options.js";

export type Reply<T> = { value: T } | { error: string };

export interface Request {
  set: { name: string; value: string }[];
  /** Empty for all. */
  model: string;
}

/** Lives in WebAssembly memory until it is deleted. */
export interface EngineBook {
  solve(request: Request): Reply<Uint8Array>;
  report(request: Request, format: object, scope: object): Reply<Uint8Array>;
  delete(): void;
}

export interface Engine {
  Format: Record<Format, object>;
  Scope: Record<Scope, object>;
  open(bytes: Uint8Array, name: string): Reply<EngineBook>;
}
