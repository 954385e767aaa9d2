// Threads that do the tasks of jobs (core/api/job.hpp). They start when they are first needed.
import type { Reply } from "./engine.js";

/** A Blob reaches a thread without being copied. */
export type Job = Uint8Array | Blob;

export interface Order {
  module: WebAssembly.Module;
  /** Left out if the thread has it already. */
  job: Job | undefined;
  task: Uint8Array;
}

export type Answer = Reply<Uint8Array> | { crash: string } | { progress: number };

export interface Thread {
  send(order: Order): void;
  /** Whether it may keep the program from ending. */
  setBusy(isBusy: boolean): void;
  end(): void;
}

export type Spawn = (hear: (answer: Answer) => void) => Thread;

interface Member {
  readonly thread: Thread;
  readonly awaited: {
    resolve: (reply: Reply<Uint8Array>) => void;
    reject: (error: unknown) => void;
    hear: ((fraction: number) => void) | undefined;
  }[];
  job?: Job;
}

export function webWorker(script: URL | string): Spawn {
  return (hear) => {
    const worker = new Worker(script);
    worker.onmessage = ({ data }: MessageEvent<Answer>) => {
      hear(data);
    };
    worker.onerror = ({ message }) => {
      hear({ crash: message || "a worker could not start" });
    };
    return {
      send: (order) => {
        worker.postMessage(order);
      },
      setBusy: () => undefined,
      end: () => {
        worker.terminate();
      },
    };
  };
}

export class Pool {
  readonly #spawn: Spawn;
  readonly #compile: () => Promise<WebAssembly.Module>;
  #module: Promise<WebAssembly.Module> | undefined;
  #members: Member[] = [];
  #lastStop: { reason: unknown } = { reason: undefined };

  constructor(spawn: Spawn, compile: () => Promise<WebAssembly.Module>) {
    this.#spawn = spawn;
    this.#compile = compile;
  }

  /** On the least busy of the first `threads`. Rejects if the thread fails; the next task gets a new one. */
  async run(
    job: Job,
    task: Uint8Array,
    threads: number,
    hear?: (fraction: number) => void,
  ): Promise<Reply<Uint8Array>> {
    const stopBefore = this.#lastStop;
    const module = await (this.#module ??= this.#compile().catch((error: unknown) => {
      this.#module = undefined; // a download that failed may work next time
      throw error;
    }));
    if (this.#lastStop !== stopBefore) throw this.#lastStop.reason;
    const [idlest] = this.#members.slice(0, threads).sort((a, b) => a.awaited.length - b.awaited.length);
    const member =
      idlest && (idlest.awaited.length === 0 || this.#members.length >= threads) ? idlest : this.#add();
    member.thread.setBusy(true);
    member.thread.send({ module, job: member.job === job ? undefined : job, task });
    member.job = job;
    return new Promise((resolve, reject) => member.awaited.push({ resolve, reject, hear }));
  }

  /** Ends every thread, which also frees its memory. Their tasks reject with the reason. */
  stop(reason: unknown): void {
    this.#lastStop = { reason };
    for (const member of this.#members) this.#end(member, reason);
  }

  #end(member: Member, reason: unknown): void {
    this.#members = this.#members.filter((other) => other !== member);
    member.thread.end();
    for (const { reject } of member.awaited.splice(0)) reject(reason);
  }

  #add(): Member {
    const member: Member = {
      awaited: [],
      thread: this.#spawn((answer) => {
        if ("crash" in answer) {
          this.#end(member, new Error(answer.crash));
        } else if ("progress" in answer) {
          member.awaited[0]?.hear?.(answer.progress);
        } else {
          member.awaited.shift()?.resolve(answer);
          member.thread.setBusy(member.awaited.length > 0);
        }
      }),
    };
    this.#members.push(member);
    return member;
  }
}
