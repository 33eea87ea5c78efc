// Bytes as text that is safe in a URL and in HTML: deflated, and in base64url.

export async function packedText(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const deflated = await new Response(
    new Blob([bytes]).stream().pipeThrough(new CompressionStream("deflate-raw")),
  ).blob();
  const url = await new Promise<string>((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.readAsDataURL(deflated);
  });
  return url
    .slice(url.indexOf(",") + 1)
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

/** Throws a RangeError as soon as it has given more than `most` bytes, and another error if it is damaged. */
export async function unpackedText(text: string, most: number): Promise<Uint8Array<ArrayBuffer>> {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const deflated = new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i));
  const reader = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate-raw")).getReader();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  for (let total = 0, next = await reader.read(); !next.done; next = await reader.read()) {
    total += next.value.length;
    if (total > most) {
      await reader.cancel();
      throw new RangeError("too long");
    }
    parts.push(next.value);
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}
