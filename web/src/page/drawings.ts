// The visitor's drawings and programs, which the browser keeps.

export interface Drawing {
  id: string;
  scene: string;
  time: number;
  picture?: Blob;
}

/** Which state of which drawing a tab has read or written. */
export type Version = Pick<Drawing, "id" | "time">;

function settled<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the browser refused"));
  });
}

async function holds(store: IDBObjectStore, { id, time }: Version): Promise<Drawing | undefined> {
  const drawing = await settled(store.get(id) as IDBRequest<Drawing | undefined>);
  return drawing?.time === time ? drawing : undefined;
}

export class Drawings {
  private database: Promise<IDBDatabase> | undefined;

  /** It replaces the version before it. If another tab has changed that since, both are kept. */
  async keep(scene: string, before?: Version): Promise<Version> {
    const store = await this.store("readwrite");
    const id = before && (await holds(store, before)) ? before.id : String(Math.random()).slice(2);
    const version = { id, time: Math.max(Date.now(), (before?.time ?? 0) + 1) };
    store.put({ ...version, scene } satisfies Drawing);
    await new Promise((resolve, reject) => {
      store.transaction.oncomplete = resolve;
      store.transaction.onabort = () => reject(store.transaction.error ?? new Error("the browser refused"));
    });
    return version;
  }

  async addPicture(version: Version, picture: Blob): Promise<void> {
    const store = await this.store("readwrite");
    const drawing = await holds(store, version);
    if (drawing) {
      store.put({ ...drawing, picture });
    }
  }

  async find(id: string): Promise<Drawing | undefined> {
    return settled((await this.store("readonly")).get(id) as IDBRequest<Drawing | undefined>);
  }

  /** The newest first. */
  async all(): Promise<Drawing[]> {
    const drawings = await settled((await this.store("readonly")).getAll() as IDBRequest<Drawing[]>);
    return drawings.sort((one, other) => other.time - one.time);
  }

  async remove(id: string): Promise<void> {
    await settled((await this.store("readwrite")).delete(id));
  }

  private async store(mode: IDBTransactionMode): Promise<IDBObjectStore> {
    if (!this.database) {
      const request = indexedDB.open("chromalife");
      request.onupgradeneeded = () => request.result.createObjectStore("drawings", { keyPath: "id" });
      this.database = settled(request);
    }
    return (await this.database).transaction("drawings", mode).objectStore("drawings");
  }
}
