import { wasmBytes } from "built:wasm";
import workerSource from "built:worker";
import type { Calls, Reply, Request, Source } from "./calls.js";
import { forBrowser } from "./wording.js";

/** A failure that other input would avoid: a bad option or file, or a world that does not fit in memory. */
export class InputError extends Error {
  override name = "InputError";
}

/** The worker has gone, and its world with it. */
export class WorkerLost extends Error {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The largest file. A worker holds it several times over, in a memory of 2 GiB. */
export const mostFileBytes = 256 << 20;

export function checkFileSize(name: string, bytes: number): void {
  if (bytes > mostFileBytes) {
    throw new InputError(`${name} is past the limit of ${mostFileBytes >> 20} MiB for a file in the browser`);
  }
}

/** The core in a worker of its own. It answers calls in order. */
export class Core {
  /** Hears that the worker has failed, also between calls. */
  onLost: (() => void) | undefined;

  private readonly worker: Worker;
  private readonly waiting: ((reply: Reply) => void)[] = [];
  private end: string | undefined;

  private constructor() {
    // From a blob, so that it also runs from another origin, and from a file.
    const url = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
    this.worker = new Worker(url);
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      URL.revokeObjectURL(url);
      this.waiting.shift()?.(data);
      if (data.isFatal) {
        this.close(data.error);
        this.onLost?.();
      }
    };
    this.worker.onerror = () =>
      this.close("chromalife could not start its worker; the page has to allow worker-src blob:");
  }

  /** `unfitness` says why the gpu engine is not to be used, if that is known. */
  static async start(unfitness = ""): Promise<Core> {
    if (typeof Worker === "undefined" || typeof OffscreenCanvas === "undefined") {
      throw new Error("chromalife needs a browser with workers and OffscreenCanvas");
    }
    const wasm = await wasmBytes();
    const core = new Core();
    await core.send({ start: { wasm, unfitness } });
    return core;
  }

  get isClosed(): boolean {
    return this.end !== undefined;
  }

  async call<Name extends keyof Calls>(name: Name, args: Calls[Name][0]): Promise<Calls[Name][1]> {
    return (await this.send({ name, arguments: args })).result as Calls[Name][1];
  }

  /** For a call that writes a file. The extension picks the format. */
  async bytes(
    name: "cells" | "trails" | "save" | "picture" | "thumbnail",
    extension = "",
  ): Promise<Uint8Array<ArrayBuffer>> {
    return (await this.send({ name, arguments: { file: `/output${extension}` } })).bytes ?? new Uint8Array();
  }

  /** Gives the worker a source's files, and returns the arguments that open it. */
  async receive({ options, files = [] }: Source): Promise<Calls["create"][0]> {
    const named = files.map(({ name, bytes }) => {
      checkFileSize(name, bytes.length);
      return { name: name.replace(/^.*[/\\]/, "").replace(/^\.*$/, "file"), bytes };
    });
    const folder = (await this.send({ files: named })).result as string;
    return { options, file: named[0] && `${folder}/${named[0].name}` };
  }

  async send(request: Request): Promise<Reply> {
    const reply = await new Promise<Reply>((resolve) => {
      if (this.end === undefined) {
        this.worker.postMessage(request);
        this.waiting.push(resolve);
      } else {
        resolve({ error: this.end, isFatal: true });
      }
    });
    if (reply.error !== undefined) {
      throw new (reply.isFatal ? WorkerLost : reply.isInput ? InputError : Error)(forBrowser(reply.error));
    }
    return reply;
  }

  /** Ends the worker at once, whatever it is doing. Calls that are under way fail with the reason. */
  close(reason = "the simulation was closed"): void {
    this.end ??= reason;
    this.worker.terminate();
    for (const resolve of this.waiting.splice(0)) {
      resolve({ error: reason, isFatal: true });
    }
  }
}
