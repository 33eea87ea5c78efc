import type { Pairs, Source, Status } from "./core/calls.js";
import { checkFileSize, InputError, messageOf } from "./core/client.js";
import { asSentence, element } from "./dom.js";
import { prefersStillness, Stage, warmUpGenerations } from "./stage.js";

/** So that importing the module does no harm where there are no elements. */
const ElementOrNothing = (typeof HTMLElement === "undefined" ? Object : HTMLElement) as typeof HTMLElement;

const styles = `
  :host { display: block; position: relative; aspect-ratio: 16 / 9; overflow: hidden; background: #000; font: 15px/1.4 system-ui, sans-serif; }
  :host([hidden]) { display: none; }
  canvas { position: absolute; inset: 0; width: 100%; height: 100%; }
  p, button { position: absolute; margin: 0; border: 0; border-radius: 10px; color: #fff; background: #14141cd9; font: inherit; }
  p { inset: 12px 12px auto; padding: 10px 14px; white-space: pre-wrap; overflow-wrap: anywhere; }
  p:empty { display: none; }
  button { left: 12px; bottom: 12px; min-height: 44px; padding: 0 16px; cursor: pointer; opacity: 0; }
  :host(:hover) button, button:focus-visible, button.paused { opacity: 1; }
`;

/**
 * <chroma-life preset="tiger" seed="3">. Its attributes are options, `src` names a file, and `paused` starts it so.
 * It sends "load" with its first picture of a scene, and an ErrorEvent for a scene that it cannot open.
 */
export class ChromaLife extends ElementOrNothing {
  readonly #canvas = element("canvas", { role: "img", ariaLabel: "A cellular automaton" });
  readonly #message = element("p", { role: "status" });
  readonly #button = element("button", { hidden: true, onclick: () => (this.paused ? this.play() : this.pause()) });
  readonly #changes = new MutationObserver((changes) => this.#followAttributes(changes));
  readonly #sightings = new IntersectionObserver((entries) => this.#follow(entries));
  #stage: Stage | undefined;
  #lastOpening = Promise.resolve();
  /** The attributes that the world was opened from. */
  #opened = "";
  /** Undefined until it has been told, or has been shown. */
  #isPaused: boolean | undefined;
  /** Those to play or pause that the worker has yet to get. */
  #requests = 0;
  #isLoading = false;
  #problem = "";
  #isInSight = true;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    root.adoptedStyleSheets = [sheet];
    root.append(this.#canvas, this.#message, this.#button);
  }

  get paused(): boolean {
    return this.#isPaused ?? this.hasAttribute("paused");
  }

  set paused(paused: boolean) {
    this.#isPaused = paused;
    this.#requests++;
    const request = (): Promise<void> | undefined => this.#stage?.act("pause", { paused });
    this.#lastOpening = this.#lastOpening
      .then(request)
      .catch(() => undefined)
      .finally(() => this.#requests--);
  }

  get generation(): number {
    return this.#stage?.status?.generation ?? 0;
  }

  play(): void {
    this.paused = false;
  }

  pause(): void {
    this.paused = true;
  }

  connectedCallback(): void {
    this.#changes.observe(this, { attributes: true });
    this.#sightings.observe(this);
    this.#reopen();
  }

  disconnectedCallback(): void {
    this.#changes.disconnect();
    this.#sightings.disconnect();
    this.#reopen();
  }

  /** The file that it opens, if any. */
  protected async files(): Promise<Source["files"]> {
    const src = this.getAttribute("src");
    if (src === null) {
      return [];
    }
    const response = await fetch(src);
    if (!response.ok) {
      throw new InputError(`cannot fetch ${src}: status ${response.status}`);
    }
    checkFileSize(src, Number(response.headers.get("content-length")));
    return [{ name: new URL(response.url).pathname.slice(-100), bytes: new Uint8Array(await response.arrayBuffer()) }];
  }

  #followAttributes(changes: MutationRecord[]): void {
    if (changes.some(({ attributeName }) => attributeName === "paused")) {
      this.paused = this.hasAttribute("paused");
    }
    this.#reopen();
  }

  #reopen(): void {
    this.#lastOpening = this.#lastOpening
      .then(() => this.#open())
      .catch((error: unknown) => this.#fail(messageOf(error)));
  }

  async #open(): Promise<void> {
    if (!this.isConnected) {
      this.#stage?.close();
      this.#stage = undefined;
      this.#opened = "";
      return;
    }
    const stage = (this.#stage ??= await Stage.start(this.#canvas, {
      status: (status) => this.#show(status),
      tell: (text, isError) => (isError ? this.#fail(text) : undefined),
    }));
    stage.isInSight = this.#isInSight;
    // HTML has a style too, whose value always has a colon.
    const options: Pairs = [...this.attributes]
      .filter(({ name, value }) => stage.machine.keys.includes(name) && (name !== "style" || /^\w+$/.test(value)))
      .map(({ name, value }) => [name, value]);
    const attributes = JSON.stringify([options, this.getAttribute("src")]);
    if (attributes !== this.#opened) {
      this.#opened = attributes;
      const isStill = prefersStillness();
      const start = { paused: this.#isPaused ?? (isStill || this.paused), warmUp: isStill ? warmUpGenerations : 0 };
      await stage.open({ options, files: await this.files() }, start);
      this.#problem = "";
      this.#isLoading = true;
    }
  }

  #follow(entries: IntersectionObserverEntry[]): void {
    this.#isInSight = entries.at(-1)?.isIntersecting ?? true;
    if (this.#stage) {
      this.#stage.isInSight = this.#isInSight;
      if (this.#opened !== "" && (this.#stage.status || this.#isLoading)) {
        this.#stage.wake();
      }
    }
  }

  #show({ isPaused, strobes, hasDrawn }: Status): void {
    this.#isPaused = this.#requests > 0 ? this.#isPaused : isPaused;
    const message =
      this.#problem || (strobes ? "This rule can make the whole picture flash rapidly, so it is paused." : "");
    const label = isPaused ? "Play" : "Pause";
    if (this.#message.textContent !== message || this.#button.textContent !== label) {
      this.#message.textContent = message;
      Object.assign(this.#button, { hidden: false, textContent: label, className: isPaused ? "paused" : "" });
    }
    if (hasDrawn && this.#isLoading) {
      this.#isLoading = false;
      this.dispatchEvent(new Event("load"));
    }
  }

  #fail(message: string): void {
    this.#message.textContent = this.#problem = asSentence(message);
    this.dispatchEvent(new ErrorEvent("error", { message }));
  }
}
