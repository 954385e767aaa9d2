// What engine.cpp exports.
import type { Format, Scope } from "./options.js";

export type Reply<T> = { value: T } | { error: string };

export interface Question {
  nodes: string[];
  /** By node. */
  states: string[];
  likelihoods: { node: string; values: number[] }[];
  target: string | undefined;
  targetState: string;
  method: number | undefined;
  samples: number | undefined;
  explain: boolean;
}

export interface Request {
  set: { name: string; value: string }[];
  /** Empty for all. */
  model: string;
  scenario: string;
  question: Question;
}

/** Lives in WebAssembly memory until it is deleted. */
export interface EngineBook {
  solve(request: Request): Reply<Uint8Array>;
  report(request: Request, format: object, scope: object): Reply<Uint8Array>;
  save(request: Request, extension: string): Reply<Uint8Array>;
  sensitivity(request: Request, numbers: boolean, spread: number, map: string[]): Reply<EngineSensitivity>;
  simulate(request: Request, draws: number, seed: number, groups: string[][]): Reply<EngineSimulation>;
  delete(): void;
}

export interface EngineSensitivity {
  /** Whether it is done. */
  workFor(milliseconds: number): boolean;
  json(): Uint8Array;
  delete(): void;
}

export interface EngineSimulation {
  text(): Uint8Array;
  /** Nothing while results are awaited. */
  nextTask(): Uint8Array | undefined;
  accept(result: Uint8Array): void;
  isDone(): boolean;
  tried(): number;
  json(): Reply<Uint8Array>;
  delete(): void;
}

export interface EngineWorker {
  load(job: Uint8Array): void;
  beginLoading(size: number): void;
  loadMore(part: Uint8Array): void;
  shedText(): void;
  missesText(): boolean;
  /** A long task says how far it is, from 0 to 1. */
  work(task: Uint8Array, hear: (fraction: number) => void): Reply<Uint8Array>;
}

export interface Engine {
  Format: Record<Format, object>;
  Scope: Record<Scope, object>;
  Worker: new () => EngineWorker;
  mostDraws: number;
  largestRecords: number;
  recordsTask(request: string): Uint8Array;
  unpackReply(bytes: Uint8Array): Record<"json" | "workbook" | "file", Uint8Array>;
  open(bytes: Uint8Array, name: string): Reply<EngineBook>;
}
