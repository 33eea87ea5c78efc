// The visitor's drawings and programs, which the browser keeps.

export interface Drawing {
  id: string;
  scene: string;
  time: number;
  picture?: Blob;
}

function settled<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the browser refused"));
  });
}

export class Drawings {
  private database: Promise<IDBDatabase> | undefined;

  async keep(drawing: Drawing): Promise<void> {
    const store = await this.store("readwrite");
    store.put(drawing);
    await new Promise((resolve, reject) => {
      store.transaction.oncomplete = resolve;
      store.transaction.onabort = () => reject(store.transaction.error ?? new Error("the browser refused"));
    });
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
