// Opens worlds, and keeps the address and the stored drawings in step with the one that is shown.
import type { Calls, Source } from "../core/calls.js";
import { InputError, messageOf, WorkerLost } from "../core/client.js";
import { fragmentOf, sceneSource, sourceIn } from "../link.js";
import { prefersStillness, type Stage, warmUpGenerations } from "../stage.js";
import { type Drawing, Drawings } from "./drawings.js";
import { ask, attempt, tell } from "./notices.js";

/** What the browser's history holds beside an address that this page wrote. */
interface Visit {
  fragment: string;
  drawing?: string;
  paused: boolean;
}

/** Every browser takes an address of this length. */
export const longestLink = 60_000;
const keptKey = "kept=";

export class Session {
  readonly drawings = new Drawings();
  /** The name of the file that the world came from, if it did. */
  fileName = "";

  private drawingId: string | undefined;
  private hasChanged = false;
  private timer = 0;
  private lastKeeping = Promise.resolve();
  private lastProblem = "";
  private lastWritten = 0;

  constructor(readonly stage: Stage) {}

  /** Opens what the address says, or failing that the article's scene. */
  async begin(): Promise<void> {
    addEventListener("hashchange", () => attempt(this.followAddress().finally(() => this.keepSoon())));
    const hasOpened = await this.followAddress().catch((error: unknown) => {
      // A stage that is stopped has gone back to the article's scene by itself.
      if (!(error instanceof WorkerLost)) {
        tell(messageOf(error), true);
      }
      return error instanceof WorkerLost;
    });
    if (!hasOpened) {
      await this.stage.open(
        { options: [["preset", "article"]] },
        { paused: prefersStillness(), warmUp: warmUpGenerations },
      );
    }
  }

  /** False if the visitor declines. Only what is not their own is asked about. */
  async open(
    source: Source,
    { isOwn = false, paused = false, drawing = undefined as string | undefined } = {},
  ): Promise<boolean> {
    await this.keep(this.hasChanged);
    const isStill = prefersStillness();
    const agrees = isOwn ? undefined : (concern: string) => ask(concern, "Open it");
    if (
      !(await this.stage.open(source, { paused: paused || isStill, warmUp: isStill ? warmUpGenerations : 0, agrees }))
    ) {
      return false;
    }
    this.drawingId = drawing;
    this.hasChanged = false;
    this.fileName = "";
    this.keepSoon();
    return true;
  }

  async openDrawing({ id, scene }: Drawing, paused = true): Promise<boolean> {
    return this.open(sceneSource(scene), { isOwn: true, paused, drawing: id });
  }

  /** Makes a call that changes the world, and keeps the result at once. */
  async change<Name extends keyof Calls>(name: Name, args: Calls[Name][0]): Promise<void> {
    await this.stage.act(name, args);
    this.hasChanged = true;
    await this.keep(true);
  }

  /** The same for one that comes many times a second, or only moves the view. */
  async adjust<Name extends keyof Calls>(name: Name, args: Calls[Name][0]): Promise<void> {
    await this.stage.act(name, args);
    this.keepSoon();
  }

  private async followAddress(): Promise<boolean> {
    const fragment = location.hash.slice(1);
    const visit = history.state as Visit | null;
    const own = visit?.fragment === fragment ? visit : undefined;
    const id = fragment.startsWith(keptKey) ? fragment.slice(keptKey.length) : own?.drawing;
    // The stored drawing may be a stroke ahead of the address.
    const drawing = id === undefined ? undefined : await this.drawings.find(id).catch(() => undefined);
    if (drawing) {
      return this.openDrawing(drawing, own?.paused);
    }
    if (fragment.startsWith(keptKey)) {
      throw new InputError("this address stands for a drawing that another browser keeps; ask for it as a file");
    }
    return fragment !== "" && this.open(await sourceIn(fragment), { isOwn: own !== undefined, paused: own?.paused });
  }

  private keepSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.keep(true), 400);
  }

  private keep(isDue: boolean): Promise<void> {
    clearTimeout(this.timer);
    this.lastKeeping = this.lastKeeping
      .then(() => (isDue ? this.write() : undefined))
      .catch((error: unknown) => {
        const problem = `a reload would lose this world: ${messageOf(error)}`;
        if (!(error instanceof WorkerLost) && this.hasChanged && problem !== this.lastProblem) {
          tell((this.lastProblem = problem), true);
        }
      });
    return this.lastKeeping;
  }

  private async write(): Promise<void> {
    const address = location.hash;
    const shared = await this.stage.share();
    let fragment = await fragmentOf(shared);
    const isTooLong = fragment.length > longestLink;
    const isNewWork = isTooLong || (shared.isWork && this.hasChanged);
    const id = (this.drawingId = isNewWork
      ? (this.drawingId ?? String(Math.random()).slice(2))
      : shared.isWork
        ? this.drawingId
        : undefined);
    fragment = isTooLong ? `${keptKey}${id ?? ""}` : fragment;

    // Safari refuses more than a hundred of these in ten seconds.
    if (performance.now() - this.lastWritten < 150) {
      this.keepSoon();
    } else if (location.hash === address) {
      this.lastWritten = performance.now();
      history.replaceState(
        { fragment, drawing: id, paused: this.stage.status?.isPaused ?? false } satisfies Visit,
        "",
        `#${fragment}`,
      );
    }
    if (id !== undefined && isNewWork) {
      const drawing = { id, scene: shared.scene, time: Date.now() };
      await this.drawings.keep(drawing);
      const picture = new Blob([await this.stage.picture("thumbnail")], { type: "image/png" });
      await this.drawings.keep({ ...drawing, picture });
    }
  }
}
