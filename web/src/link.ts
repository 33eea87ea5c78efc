// A scene as the part of a URL after the #.
import type { Pairs, Shared, Source } from "./core/calls.js";
import { InputError } from "./core/client.js";
import { packedText, unpackedText } from "./packed-text.js";

/** As io::max_scene_bytes. */
const mostSceneBytes = 26 << 20;

/** Chat programs end a link at some signs, so only these stay as they are. */
const escaped = (text: string): string =>
  encodeURIComponent(text)
    .replace(/%2F|%2C|%3A/g, decodeURIComponent)
    .replace(/[!'()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);

export const sceneSource = (scene: string, options: Pairs = []): Source => ({
  options,
  files: [{ name: "scene.toml", bytes: new TextEncoder().encode(scene) }],
});

export async function fragmentOf({ scene, options }: Shared): Promise<string> {
  const pairs = options ?? [["scene", await packedText(new TextEncoder().encode(scene))]];
  return pairs.map(([key, text]) => `${key}=${escaped(text)}`).join("&");
}

function pairsIn(fragment: string): Pairs {
  try {
    // Unlike in a form, a plus stays a plus: rules and edges have them.
    return fragment
      .split("&")
      .filter((part) => part !== "")
      .map((part) => part.split("="))
      .map(([key = "", ...text]) => [decodeURIComponent(key), decodeURIComponent(text.join("="))]);
  } catch {
    throw new InputError("this link is damaged: a % in it is not followed by the code of a letter");
  }
}

export async function sourceIn(fragment: string): Promise<Source> {
  const pairs = pairsIn(fragment);
  const options = pairs.filter(([key]) => key !== "scene");
  const packed = pairs.find(([key]) => key === "scene")?.[1];
  if (packed === undefined) {
    return { options };
  }
  const bytes = await unpackedText(packed, mostSceneBytes).catch((error: unknown) => {
    throw new InputError(
      error instanceof RangeError
        ? `this link holds a scene that is past the limit of ${mostSceneBytes >> 20} MiB`
        : "this link is damaged or cut short; ask for it again, or for the scene as a file",
    );
  });
  return { options, files: [{ name: "the link's scene", bytes }] };
}
