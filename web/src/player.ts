// The script of player.html, the one file that plays a scene offline.
import type { Source } from "./core/calls.js";
import { byId } from "./dom.js";
import { ChromaLife } from "./element.js";

class Piece extends ChromaLife {
  protected override files(): Promise<Source["files"]> {
    // In hexadecimal, so that nothing in it can be taken for markup.
    const digits = byId("scene").textContent;
    const bytes = new Uint8Array(digits.length >> 1).map((_, i) => parseInt(digits.slice(2 * i, 2 * i + 2), 16));
    return Promise.resolve([{ name: "the scene", bytes }]);
  }
}

customElements.define("chroma-life", Piece);

addEventListener("dblclick", () => {
  void (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
});
