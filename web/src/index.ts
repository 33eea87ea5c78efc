// chromalife.js, the module for other people's pages.
import { ChromaLife } from "./element.js";

export { InputError } from "./core/client.js";
export { type Contents, type Options, Simulation } from "./simulation.js";
export { ChromaLife };

declare global {
  interface HTMLElementTagNameMap {
    "chroma-life": ChromaLife;
  }
}

// Where a server renders the page first, or a worker imports this, there are no elements.
if (typeof customElements !== "undefined" && !customElements.get("chroma-life")) {
  customElements.define("chroma-life", ChromaLife);
}
