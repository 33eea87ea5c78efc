// The modules that build.js supplies.

/** The bundle of core/worker.ts, as text. */
declare module "built:worker" {
  const source: string;
  export default source;
}

/** Gives the bytes of the WebAssembly module. They are fetched, or in an offline file they are at hand. */
declare module "built:wasm" {
  export function wasmBytes(): Promise<ArrayBuffer>;
}

/** What Emscripten makes of src/bindings/web. */
declare module "built:core" {
  export interface CoreModule {
    Core: new (unfitness: string) => { call(name: string, argumentsAsJson: string): string };
    FS: {
      mkdir(path: string): void;
      chdir(path: string): void;
      writeFile(path: string, bytes: Uint8Array): void;
      readFile(path: string): Uint8Array<ArrayBuffer>;
      unlink(path: string): void;
    };
    specialHTMLTargets: Record<string, unknown>;
  }
  export default function createCore(settings: {
    host: object;
    locateFile(name: string): string;
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object;
  }): Promise<CoreModule>;
}
