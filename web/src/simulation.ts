import type { Description, NamedBytes, Pairs } from "./core/calls.js";
import { type Core, InputError } from "./core/client.js";
import { startTrustedCore } from "./trust.js";

/** By the flags of `chromalife run`, without their dashes. */
export type Options = Record<string, string | number | boolean | undefined>;

/** The text of a pattern or a scene, or the bytes of any file that chromalife reads. */
export type Contents = string | Blob | ArrayBuffer | Uint8Array;

const pairsOf = (options: Options): Pairs =>
  Object.entries(options).flatMap(([key, value]): Pairs => (value === undefined ? [] : [[key, String(value)]]));

/** A world that a program runs, in a worker of its own. Its calls are answered in order. */
export class Simulation {
  readonly #core: Core;
  #description: Description;

  private constructor(core: Core, description: Description) {
    this.#core = core;
    this.#description = description;
  }

  /** Starts a soup, or whatever else the options say. */
  static create(options: Options = {}): Promise<Simulation> {
    return Simulation.#start(options, []);
  }

  /** Starts from a pattern, scene, picture or checkpoint. */
  static async open(contents: Contents, options: Options = {}): Promise<Simulation> {
    const bytes = new Uint8Array(await new Blob([contents as BlobPart]).arrayBuffer());
    return Simulation.#start(options, [{ name: contents instanceof File ? contents.name : "the file", bytes }]);
  }

  static async #start(options: Options, files: NamedBytes[]): Promise<Simulation> {
    const { core } = await startTrustedCore();
    try {
      return new Simulation(core, await core.call("create", await core.receive({ options: pairsOf(options), files })));
    } catch (error) {
      core.close();
      throw error;
    }
  }

  get generation(): number {
    return this.#description.generation;
  }

  /** The box that cells() and trails() cover: all of a bounded world, or on the plane what holds the cells. */
  get bounds(): { x: number; y: number; width: number; height: number; depth: number } {
    return this.#description.bounds;
  }

  /** The one that runs it: "gpu", "cpu" or "hashlife". */
  get engine(): string {
    return this.#description.engine;
  }

  /** What a user should know about how it started. */
  get notices(): readonly string[] {
    return this.#description.notices;
  }

  /** Each setting as it is now. */
  get options(): Readonly<Record<string, string>> {
    return this.#description.options;
  }

  async advance(generations = 1): Promise<void> {
    if (!Number.isSafeInteger(generations) || generations < 0) {
      throw new InputError(`cannot advance ${generations} generations; expected a whole number from 0`);
    }
    this.#description = await this.#core.call("advance", { generations });
  }

  /** Changes settings, and keeps the cells. */
  async set(options: Options): Promise<void> {
    this.#description = (await this.#core.call("set", { options: pairsOf(options) })) ?? this.#description;
  }

  /** The states of red, green and blue in turn, each row by row, as --save-cells lays them out. */
  cells(): Promise<Uint8Array> {
    return this.#core.bytes("cells");
  }

  /** Laid out as the cells are. */
  async trails(): Promise<Float32Array> {
    return new Float32Array((await this.#core.bytes("trails")).buffer);
  }

  population(): Promise<[red: number, green: number, blue: number]> {
    return this.#core.call("population", {});
  }

  /** Of the cells and the trails, as `chromalife run --json` reports it. */
  checksum(): Promise<string> {
    return this.#core.call("checksum", {});
  }

  /** A PNG of the view, which reopens as this world. */
  async picture(): Promise<Blob> {
    return new Blob([await this.#core.bytes("save", ".png")], { type: "image/png" });
  }

  /** The text of a scene file. */
  async scene(): Promise<string> {
    return new TextDecoder().decode(await this.#core.bytes("save", ".toml"));
  }

  /** The bytes of a .clife file. */
  checkpoint(): Promise<Uint8Array> {
    return this.#core.bytes("save", ".clife");
  }

  /** Frees its memory, and ends any call that is under way with an error. */
  close(): void {
    this.#core.close();
  }
}
