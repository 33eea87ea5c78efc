// The files that the worker has been given.
import type { CoreModule } from "built:core";
import type { NamedBytes } from "./calls.js";
import type { Host } from "./host.js";

/** Earlier files are kept up to this size, since undo may go back to a world that started from them. */
const mostKeptBytes = 64 << 20;

/** Each opening has a folder of its own, so it finds only the files that came with it. */
export class Folders {
  private readonly kept: { path: string; bytes: number }[] = [];
  private count = 0;

  constructor(
    private readonly system: CoreModule["FS"],
    private readonly host: Host,
  ) {
    // No file that a scene can name is endless.
    system.unlink("/dev/random");
    system.unlink("/dev/urandom");
    system.mkdir("/files");
  }

  /** Makes a folder of these the working one, and returns its path. */
  async add(files: NamedBytes[]): Promise<string> {
    while (files.length > 0 && this.kept.reduce((sum, { bytes }) => sum + bytes, 0) > mostKeptBytes) {
      const path = this.kept.shift()?.path ?? "";
      this.system.unlink(path);
      this.host.forget(path);
    }
    const folder = `/files/${++this.count}`;
    this.system.mkdir(folder);
    this.system.chdir(folder);
    for (const [name, bytes] of new Map(files.toReversed().map((file) => [file.name, file.bytes]))) {
      const path = `${folder}/${name}`;
      this.system.writeFile(path, bytes);
      await this.host.decode(path, bytes);
      const { width = 0, height = 0 } = this.host.picture(path) ?? {};
      this.kept.push({ path, bytes: bytes.length + 4 * width * height });
    }
    return folder;
  }
}
