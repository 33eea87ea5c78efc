// The calls that the C++ core answers, in src/bindings/web, and the messages that carry them to its worker.

/** Options by their keys, in the order in which they were given. */
export type Pairs = [key: string, text: string][];

export interface NamedBytes {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** What a world is opened from. The first of its files is the one to open, and the others lie beside it. */
export interface Source {
  options: Pairs;
  files?: NamedBytes[];
}

interface Opening {
  options: Pairs;
  file?: string;
}

export interface Machine {
  version: string;
  /** Those of all options. */
  keys: string[];
  cpu: string;
  /** Empty without WebGL2. */
  device: string;
  driver: string;
  isSoftware: boolean;
  /** Why the gpu engine is not used on it, if so. */
  unfitness: string;
}

export interface Slider {
  label: string;
  low: number;
  high: number;
  isLogarithmic: boolean;
  decimals: number;
}

/** A row of the table of settings. */
export interface Control {
  key: string;
  label: string;
  tip: string;
  section: string;
  row: number;
  isPalette: boolean;
  /** Whether a world can follow it while it is dragged. */
  isLive: boolean;
  detailLabel: string;
  words: string[];
  sliders: Slider[];
}

export interface Values {
  texts: Record<string, string>;
  paletteName: string;
  programs: { name: string; text: string }[];
  parameters: { name: string; low: number; high: number; value: number }[];
}

export interface Preset {
  name: string;
  group: string;
  description: string;
  credit: string;
}

export interface Status {
  generation: number;
  isPaused: boolean;
  /** Whether it is paused because its rule flashes. */
  strobes: boolean;
  /** From 0 to 1, during a replay. */
  progress: number | null;
  speed: string;
  engine: string;
  engines: string[];
  device: string;
  preset: string;
  isFlat: boolean;
  canUndo: boolean;
  /** Grows whenever a setting may have changed. */
  changes: number;
  messages: { text: string; isError: boolean }[];
  hasDrawn: boolean;
}

/** The world as a link or a file carries it. */
export interface Shared {
  scene: string;
  /** The same in a few settings, where those will do. */
  options: Pairs | null;
  /** Whether it holds a drawing or a program of someone's own. */
  isWork: boolean;
  /** Stays the same while they work on one world, and comes back with it when undo does. */
  world: number;
}

export interface Description {
  generation: number;
  bounds: { x: number; y: number; width: number; height: number; depth: number };
  engine: string;
  notices: string[];
  options: Record<string, string>;
}

export type PointerAction = "paint" | "erase" | "pan" | "move" | "release";

type Nothing = Record<string, never>;
interface Output {
  file: string;
}

/** For each call, its arguments and its result. */
export interface Calls {
  machine: [Nothing, Machine];
  vet: [Nothing, string];
  controls: [Nothing, Control[]];
  concern: [Opening, string];
  mistake: [{ text: string }, null];
  cases: [Nothing, string[]];
  case: [{ number: number }, string];
  bench: [Opening, number];

  create: [Opening, Description];
  advance: [{ generations: number }, Description];
  cells: [Output, Description];
  trails: [Output, Description];
  save: [Output, Description];
  population: [Nothing, [number, number, number]];
  checksum: [Nothing, string];

  open: [Opening & { paused: boolean; warmUp: number }, null];
  turn: [{ seconds: number; width: number; height: number }, Status];
  values: [Nothing, Values];
  presets: [Nothing, Preset[]];
  share: [Nothing, Shared];
  point: [{ action: PointerAction; x: number; y: number }, null];
  zoom: [{ x: number; y: number; factor: number }, null];
  key: [{ chord: string }, null];
  pause: [{ paused: boolean }, null];
  set: [{ key: string; text: string; isHeld?: boolean } | { options: Pairs }, Description | null];
  release: [Nothing, null];
  program: [{ name: string; text: string }, null];
  brush: [{ size: number; channels: boolean[] }, null];
  engine: [{ name: string }, null];
  picture: [Output, null];
  thumbnail: [Output, null];
}

export type Request =
  | { start: { wasm: ArrayBuffer; unfitness: string } }
  | { files: NamedBytes[] }
  | { name: keyof Calls; arguments: object };

/** Each request gets one, in order. One that is fatal may also come by itself. */
export interface Reply {
  result?: unknown;
  /** The file that the call has written. */
  bytes?: Uint8Array<ArrayBuffer>;
  frame?: ImageBitmap;
  error?: string;
  isInput?: boolean;
  /** Whether the worker is of no more use. */
  isFatal?: boolean;
}
