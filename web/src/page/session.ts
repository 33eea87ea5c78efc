// Opens worlds, and keeps the address and the stored drawings in step with the one that is shown.
import type { Calls, Source } from "../core/calls.js";
import { InputError, messageOf, WorkerLost } from "../core/client.js";
import { fragmentOf, sceneSource, sourceIn } from "../link.js";
import { prefersStillness, type Stage, warmUpGenerations } from "../stage.js";
import { Drawings, type Version } from "./drawings.js";
import { ask, attempt, tell } from "./notices.js";

/** What the browser's history holds beside an address that this page wrote. */
interface Visit {
  fragment: string;
  drawing?: Version;
  paused: boolean;
}

interface Opening {
  /** Only what is not the visitor's own is asked about. */
  isOwn?: boolean;
  paused?: boolean;
  /** The stored drawing that it is. */
  drawing?: Version;
}

/** Every browser takes an address of this length. */
export const longestLink = 60_000;
const keptKey = "kept=";

export class Session {
  readonly drawings = new Drawings();
  /** The name of the file that the world came from, if it did. */
  fileName = "";

  /** Where each piece of work of this visit is stored, by Shared.world. */
  private readonly stored = new Map<number, Version>();
  private hasUnstoredChange = false;
  /** While the address is being opened, it is not written. */
  private addressesBeingOpened = 0;
  private knownAddress = "";
  private timer = 0;
  private lastKeeping = Promise.resolve();
  private lastProblem = "";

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
    if (hasOpened) {
      this.keepSoon();
    } else {
      await this.stage.open(
        { options: [["preset", "article"]] },
        { paused: prefersStillness(), warmUp: warmUpGenerations },
      );
    }
  }

  /** False if the visitor declines. The browser's Back returns to the world before. */
  async open(source: Source, opening: Opening = {}): Promise<boolean> {
    await this.keep();
    const hasOpened = await this.show(source, opening);
    if (hasOpened) {
      history.pushState(null, "");
      await this.keep();
    }
    return hasOpened;
  }

  async openDrawing(id: string): Promise<boolean> {
    await this.keep();
    const { scene, time } = await this.findDrawing(id);
    return this.open(sceneSource(scene), { isOwn: true, paused: true, drawing: { id, time } });
  }

  /** Makes a call that changes the world, and keeps the result at once. */
  async change<Name extends keyof Calls>(name: Name, args: Calls[Name][0]): Promise<void> {
    const changed = this.stage.act(name, args).then(() => {
      this.hasUnstoredChange = true;
    });
    // Whatever opens another world in the meantime keeps this one first, and must find the change in it.
    this.lastKeeping = Promise.allSettled([this.lastKeeping, changed]).then(() => undefined);
    await changed;
    await this.keep();
  }

  /** The same for one that comes many times a second, or only moves the view. */
  async adjust<Name extends keyof Calls>(name: Name, args: Calls[Name][0]): Promise<void> {
    await this.stage.act(name, args);
    this.keepSoon();
  }

  private async show(source: Source, { isOwn = false, paused = false, drawing }: Opening): Promise<boolean> {
    const isStill = prefersStillness();
    const agrees = isOwn ? undefined : (concern: string) => ask(concern, "Open it");
    if (
      !(await this.stage.open(source, { paused: paused || isStill, warmUp: isStill ? warmUpGenerations : 0, agrees }))
    ) {
      return false;
    }
    this.fileName = "";
    if (drawing) {
      this.stored.set((await this.stage.share()).world, drawing);
    }
    return true;
  }

  private async findDrawing(id: string): Promise<{ scene: string; time: number }> {
    const drawing = await this.drawings.find(id);
    if (!drawing) {
      throw new InputError("that drawing has been deleted, or is kept in another browser");
    }
    return drawing;
  }

  private async followAddress(): Promise<boolean> {
    const fragment = location.hash.slice(1);
    const visit = history.state as Visit | null;
    const own = visit?.fragment === fragment ? visit : undefined;
    this.knownAddress = location.hash;
    this.addressesBeingOpened++;
    try {
      await this.lastKeeping;
      if (fragment.startsWith(keptKey)) {
        const id = fragment.slice(keptKey.length);
        const { scene, time } = await this.findDrawing(id);
        return await this.show(sceneSource(scene), { isOwn: true, paused: own?.paused, drawing: { id, time } });
      }
      return fragment !== "" && (await this.show(await sourceIn(fragment), { ...own, isOwn: own !== undefined }));
    } finally {
      this.addressesBeingOpened--;
    }
  }

  private keepSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.keep(), 400);
  }

  private keep(): Promise<void> {
    clearTimeout(this.timer);
    this.lastKeeping = this.lastKeeping.then(async () => {
      const hasChanged = this.hasUnstoredChange;
      this.hasUnstoredChange = false;
      await this.write(hasChanged).catch((error: unknown) => {
        const problem = `this browser cannot keep your work, so save it as a file: ${messageOf(error)}`;
        if (!(error instanceof WorkerLost) && hasChanged && problem !== this.lastProblem) {
          tell((this.lastProblem = problem), true);
        }
      });
    });
    return this.lastKeeping;
  }

  private async write(hasChanged: boolean): Promise<void> {
    const shared = await this.stage.share();
    const fragment = await fragmentOf(shared);
    const isTooLong = fragment.length > longestLink;
    // A world that is nobody's work is stored only if no address can hold it.
    const isStorable = shared.isWork || isTooLong;
    let drawing = isStorable ? this.stored.get(shared.world) : undefined;
    if (!isStorable) {
      this.stored.delete(shared.world);
    }
    if (!isTooLong) {
      this.writeAddress(fragment, drawing);
    }
    if (isStorable && (hasChanged || (isTooLong && !drawing))) {
      drawing = await this.drawings.keep(shared.scene, drawing);
      this.stored.set(shared.world, drawing);
      this.writeAddress(isTooLong ? keptKey + drawing.id : fragment, drawing);
      await this.drawings.addPicture(drawing, new Blob([await this.stage.picture("thumbnail")], { type: "image/png" }));
    } else if (isTooLong && drawing) {
      this.writeAddress(keptKey + drawing.id, drawing);
    }
  }

  private writeAddress(fragment: string, drawing: Version | undefined): void {
    // A change of address comes before the event that tells of it.
    if (this.addressesBeingOpened === 0 && location.hash === this.knownAddress) {
      try {
        const visit: Visit = { fragment, drawing, paused: this.stage.status?.isPaused ?? false };
        history.replaceState(visit, "", `#${fragment}`);
        this.knownAddress = location.hash;
      } catch {
        // Safari refuses more than a hundred of these in ten seconds.
        this.keepSoon();
      }
    }
  }
}
