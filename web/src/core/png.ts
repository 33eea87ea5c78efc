// The parts of a PNG that a browser neither reads nor writes: its text chunks, which carry the scene.
import { Unzlib, zlibSync } from "fflate";
import { checksumOf, joined, unpacked } from "./bytes.js";

const signature = new Uint8Array([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a]);
const mostNoteBytes = 32_000_000;

const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);
const textOf = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

function bigEndian(number: number): Uint8Array {
  const bytes = new Uint8Array(4);
  viewOf(bytes).setUint32(0, number);
  return bytes;
}

function chunk(type: string, ...parts: Uint8Array[]): Uint8Array {
  const body = joined([utf8(type), ...parts]);
  return joined([bigEndian(body.length - type.length), body, checksumOf(body).reverse()]);
}

/** `rows` are RGB, each after the byte of its filter. */
export function encodePng(width: number, height: number, notes: Record<string, string>, rows: Uint8Array): Uint8Array {
  const eightBitRgb = new Uint8Array([8, 2, 0, 0, 0]);
  const compressedInNoLanguage = new Uint8Array([0, 1, 0, 0, 0]);
  return joined([
    signature,
    chunk("IHDR", bigEndian(width), bigEndian(height), eightBitRgb),
    ...Object.entries(notes).map(([key, text]) =>
      chunk("iTXt", utf8(key), compressedInNoLanguage, zlibSync(utf8(text))),
    ),
    chunk("IDAT", zlibSync(rows, { level: 3 })),
    chunk("IEND"),
  ]);
}

function noteIn(type: string, body: Uint8Array): string {
  let text = body.subarray(type === "tEXt" ? 0 : type === "zTXt" ? 1 : 2);
  for (let field = 0; type === "iTXt" && field < 2; field++) {
    text = text.subarray(text.indexOf(0) + 1);
  }
  const isCompressed = type === "zTXt" || (type === "iTXt" && body[0] === 1);
  return textOf(isCompressed ? unpacked((take) => new Unzlib(take), text, mostNoteBytes) : text);
}

export const isPng = (bytes: Uint8Array): boolean => signature.every((byte, i) => bytes[i] === byte);

/** Our own text chunks, wherever they lie, and of each key the first. */
export function notesIn(png: Uint8Array): [key: string, text: string][] {
  const notes = new Map<string, string>();
  for (let at = signature.length; at + 12 <= png.length && notes.size < 3;) {
    const end = at + 8 + viewOf(png).getUint32(at);
    const type = textOf(png.subarray(at + 4, at + 8));
    const body = png.subarray(at + 8, end);
    const key = ["tEXt", "zTXt", "iTXt"].includes(type) ? textOf(body.subarray(0, body.indexOf(0))) : "";
    if (key.startsWith("chromalife ") && !notes.has(key)) {
      notes.set(key, noteIn(type, body.subarray(key.length + 1)));
    }
    at = end + 4;
  }
  return [...notes];
}
