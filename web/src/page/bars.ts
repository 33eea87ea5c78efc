// What lies over the world at all times: its name and generation, the buttons, and a banner.
import type { Status } from "../core/calls.js";
import { byId } from "../dom.js";
import type { Gallery } from "./gallery.js";
import { attempt } from "./notices.js";
import type { Session } from "./session.js";

/** Writing the same text again would make a screen reader say it again. */
function write(id: string, text: string): void {
  if (byId(id).textContent !== text) {
    byId(id).textContent = text;
  }
}

export class Bars {
  private named: string | undefined;
  private idleTimer = 0;
  private replayingSince: number | undefined;

  constructor(
    private readonly session: Session,
    private readonly gallery: Gallery,
  ) {
    for (const type of ["pointermove", "pointerdown", "keydown"]) {
      addEventListener(type, () => this.wake());
    }
    this.wake();
    // A worker that is busy says nothing, so this has to look.
    setInterval(() => this.showBanner(), 500);
    byId("banner-button").onclick = () => attempt(this.bannerAction()?.act() ?? Promise.resolve());
  }

  show(status: Status): void {
    const { generation, speed, engine, isPaused, preset } = status;
    Object.assign(document.body.dataset, {
      state: status.progress !== null ? "replaying" : isPaused ? "paused" : "playing",
      generation,
    });
    write(
      "progress-text",
      [`generation ${generation.toLocaleString("en-US")}`, speed && `${speed} on ${engine}`]
        .filter(Boolean)
        .join(" · "),
    );
    byId("play").ariaLabel = isPaused ? "Play" : "Pause";
    byId("undo", HTMLButtonElement).disabled = !status.canUndo;
    this.replayingSince = status.progress === null ? undefined : (this.replayingSince ?? performance.now());
    this.showBanner();
    const name = preset || this.session.fileName;
    if (name !== this.named) {
      this.named = name;
      const isDefault = name === "" || name === "article";
      write("scene-name", isDefault ? "" : name);
      document.title = isDefault ? "chromalife" : `${name} · chromalife`;
      attempt(
        this.gallery
          .describe(preset)
          .then((known) => write("credit", known ? `${known.description} ${known.credit}.` : "")),
      );
    }
  }

  /** The bars fade while nobody touches anything. */
  private wake(): void {
    document.body.classList.remove("idle");
    clearTimeout(this.idleTimer);
    this.idleTimer = setTimeout(() => document.body.classList.add("idle"), 6000);
  }

  private bannerAction(): { text: string; label: string; act: () => Promise<void> } | undefined {
    const { stage } = this.session;
    const { progress = null, strobes = false } = stage.status ?? {};
    if (stage.secondsBusy > 2) {
      return { text: "This is taking a while.", label: "Stop", act: () => stage.interrupt() };
    }
    if (progress !== null && performance.now() - (this.replayingSince ?? Infinity) > 1000) {
      return {
        text: `Replaying: ${Math.floor(100 * progress)}%`,
        label: "Stop",
        act: () => stage.act("key", { chord: "Space" }),
      };
    }
    const text = "This rule can make the whole picture flash rapidly, so it is paused.";
    return strobes ? { text, label: "Play anyway", act: () => stage.act("pause", { paused: false }) } : undefined;
  }

  private showBanner(): void {
    const action = this.bannerAction();
    byId("banner").hidden = !action;
    write("banner-text", action?.text ?? "");
    write("banner-button", action?.label ?? "");
  }
}
