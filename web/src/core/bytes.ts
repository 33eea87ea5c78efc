import { gzipSync } from "fflate";

export function joined(parts: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const all = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    all.set(part, at);
    at += part.length;
  }
  return all;
}

interface Unpacker {
  push(bytes: Uint8Array, isLast: boolean): unknown;
}

/** Feeds an unpacker a little at a time, and stops soon after it has given more than `most` bytes. */
export function unpacked(
  make: (take: (bytes: Uint8Array) => void) => Unpacker,
  packed: Uint8Array,
  most: number,
): Uint8Array<ArrayBuffer> {
  // Four bytes of zstd may stand for 128 KiB.
  const pieceBytes = 2048;
  const parts: Uint8Array[] = [];
  let total = 0;
  const unpacker = make((bytes) => {
    parts.push(bytes.slice());
    total += bytes.length;
  });
  for (let at = 0; at < packed.length && total <= most; at += pieceBytes) {
    unpacker.push(packed.subarray(at, at + pieceBytes), at + pieceBytes >= packed.length);
  }
  return joined(parts);
}

/** The CRC-32 of gzip, zip and PNG, from its lowest byte. fflate gives it only at the end of what it gzips. */
export const checksumOf = (bytes: Uint8Array): Uint8Array => gzipSync(bytes, { level: 0 }).slice(-8, -4);

/** fflate verifies no checksum, nor tells where one lies. So this looks for that of the contents anywhere in the file. */
export function holdsChecksumOf(contents: Uint8Array, file: Uint8Array): boolean {
  const checksum = checksumOf(contents);
  return file.some((first, at) => first === checksum[0] && checksum.every((byte, i) => file[at + i] === byte));
}
