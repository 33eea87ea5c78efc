// What the browser does for the core in place of native libraries. src/bindings/web/host is the other side.
import { Gunzip, unzipSync, type UnzipFileInfo } from "fflate";
import { Decompress } from "fzstd";
import { holdsChecksumOf, unpacked } from "./bytes.js";
import { encodePng, isPng, notesIn } from "./png.js";

interface Picture {
  bitmap: ImageBitmap;
  notes: [string, string][];
}

/** An exception must not unwind the core's stack. */
function unlessDamaged<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export class Host {
  private readonly pictures = new Map<string, Picture>();

  /** The core cannot wait for the browser's decoder, so that runs as a file arrives. */
  async decode(path: string, bytes: Uint8Array<ArrayBuffer>): Promise<void> {
    const isJpeg = bytes[0] === 0xff && bytes[1] === 0xd8;
    if (isPng(bytes) || isJpeg) {
      const options = { colorSpaceConversion: "none", premultiplyAlpha: "none" } as const;
      const bitmap = await createImageBitmap(new Blob([bytes]), options).catch(() => undefined);
      const notes = isJpeg ? [] : unlessDamaged(() => notesIn(bytes));
      if (bitmap && notes) {
        this.pictures.set(path, { bitmap, notes });
      }
    }
  }

  forget(path: string): void {
    this.pictures.get(path)?.bitmap.close();
    this.pictures.delete(path);
  }

  picture(path: string): { width: number; height: number; notes: [string, string][] } | undefined {
    const picture = this.pictures.get(path);
    return picture && { width: picture.bitmap.width, height: picture.bitmap.height, notes: picture.notes };
  }

  pixels(path: string): Uint8Array | undefined {
    return unlessDamaged(() => {
      const bitmap = this.pictures.get(path)?.bitmap;
      const context =
        bitmap && new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d", { willReadFrequently: true });
      if (!context) {
        return undefined;
      }
      context.drawImage(bitmap, 0, 0);
      return new Uint8Array(context.getImageData(0, 0, bitmap.width, bitmap.height).data.buffer);
    });
  }

  encodePng(width: number, height: number, notes: Record<string, string>, rows: Uint8Array): Uint8Array | undefined {
    return unlessDamaged(() => encodePng(width, height, notes, rows));
  }

  gunzip(bytes: Uint8Array, most: number): Uint8Array | undefined {
    // Files that were gzipped one by one may have been joined, and each has its own checksum.
    const starts = [0];
    let total = 0;
    const make = (take: (part: Uint8Array) => void): Gunzip => {
      const unpacker = new Gunzip((part) => {
        total += part.length;
        take(part);
      });
      unpacker.onmember = () => starts.push(total);
      return unpacker;
    };
    const all = unlessDamaged(() => unpacked(make, bytes, most));
    const isSound =
      all && (total > most || starts.every((start, i) => holdsChecksumOf(all.subarray(start, starts[i + 1]), bytes)));
    return isSound ? all : undefined;
  }

  unzstd(frame: Uint8Array, most: number): Uint8Array | undefined {
    return unlessDamaged(() => unpacked((take) => new Decompress(take), frame, most));
  }

  listZip(bytes: Uint8Array): UnzipFileInfo[] | undefined {
    const entries: UnzipFileInfo[] = [];
    return unlessDamaged(() => {
      unzipSync(bytes, { filter: (entry) => entries.push(entry) < 0 });
      return entries;
    });
  }

  unzip(bytes: Uint8Array, wanted: number): Uint8Array | undefined {
    let number = 0;
    const contents = unlessDamaged(() => Object.values(unzipSync(bytes, { filter: () => number++ === wanted }))[0]);
    return contents && holdsChecksumOf(contents, bytes) ? contents : undefined;
  }
}
