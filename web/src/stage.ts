// Shows a world in a canvas: it asks a worker for each frame, and starts another worker if that one is lost.
import type { Calls, Machine, Shared, Source, Status } from "./core/calls.js";
import { type Core, messageOf, WorkerLost } from "./core/client.js";
import { forBrowser } from "./core/wording.js";
import { sceneSource } from "./link.js";
import { startTrustedCore } from "./trust.js";

export interface StageListener {
  /** After each frame. */
  status(status: Status): void;
  tell(text: string, isError: boolean): void;
}

export interface Start {
  paused?: boolean;
  /** The generations that a soup makes before it is shown. */
  warmUp?: number;
  /** Is asked before a scene that takes much memory or time. Without it, any opens. */
  agrees?: (concern: string) => Promise<boolean>;
}

export const prefersStillness = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Enough for a soup to take shape. */
export const warmUpGenerations = 60;

const noWebgl = "This browser has no WebGL2, or has it turned off, and chromalife needs it to draw.";

export class Stage {
  status: Status | undefined;
  /** Whether it is in sight. A hidden tab rests by itself, since it gets no animation frames. */
  isInSight = true;

  private readonly resizes = new ResizeObserver(() => this.wake());
  /** What another worker would start from. */
  private fallback: Source = { options: [] };
  private recovery: Promise<void> | undefined;
  private losses: number[] = [];
  private isTurning = false;
  private needsTurn = false;
  private lastTurn = 0;
  private isClosed = false;
  private distrusts = false;
  /** When each call that is under way was made. */
  private readonly calls = new Set<{ since: number }>();

  private constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly listener: StageListener,
    private core: Core,
    public machine: Machine,
  ) {}

  static async start(canvas: HTMLCanvasElement, listener: StageListener): Promise<Stage> {
    const { core, machine } = await startTrustedCore();
    if (machine.device === "") {
      core.close();
      throw new Error(noWebgl);
    }
    return new Stage(canvas, listener, core, machine);
  }

  /** The pixels of a frame for each CSS pixel. */
  get scale(): number {
    const mostPixels = 3840 * 2160;
    const { clientWidth, clientHeight } = this.canvas;
    // Beyond two, nobody sees what it costs.
    const wanted = Math.min(devicePixelRatio, this.machine.isSoftware ? 1 : 2);
    return Math.min(wanted, Math.sqrt(mostPixels / Math.max(clientWidth * clientHeight, 1)));
  }

  /** How long the worker has been at its oldest call. */
  get secondsBusy(): number {
    const [oldest] = this.calls;
    return oldest ? (performance.now() - oldest.since) / 1000 : 0;
  }

  /** False if the visitor declines. If it throws, the world that was running stays. */
  async open(source: Source, { paused = false, warmUp = 0, agrees }: Start = {}): Promise<boolean> {
    const opening = await this.with((core) => core.receive(source));
    const concern = agrees ? await this.call("concern", opening) : "";
    if (concern !== "" && !(await agrees?.(concern))) {
      return false;
    }
    await this.call("open", { ...opening, paused, warmUp });
    this.fallback = source;
    this.resizes.observe(this.canvas);
    this.wake();
    return true;
  }

  call<Name extends keyof Calls>(name: Name, args: Calls[Name][0]): Promise<Calls[Name][1]> {
    return this.with((core) => core.call(name, args));
  }

  /** A call that may change the picture. */
  async act<Name extends keyof Calls>(name: Name, args: Calls[Name][0]): Promise<void> {
    const done = this.call(name, args);
    this.wake();
    await done;
  }

  picture(kind: "picture" | "thumbnail" = "picture"): Promise<Uint8Array<ArrayBuffer>> {
    return this.with((core) => core.bytes(kind, ".png"));
  }

  /** The world as it is now, which is also what it comes back as if the worker is lost. */
  async share(): Promise<Shared> {
    const shared = await this.call("share", {});
    this.fallback = shared.options ? { options: shared.options } : sceneSource(shared.scene);
    return shared;
  }

  /** Gives up whatever the worker is doing, and goes back to the last world, paused. */
  async interrupt(): Promise<void> {
    await this.recover("stopped", true);
    this.listener.tell("Stopped, and went back to the last world", false);
  }

  /** For when the device has just failed the check. */
  async restartWithoutGpu(): Promise<void> {
    this.distrusts = true;
    await this.recover("the engine changed", true);
  }

  /** Asks for a frame, and for more for as long as the world plays. */
  wake(): void {
    this.needsTurn = true;
    if (!this.isTurning && this.isInSight && !this.isClosed) {
      this.isTurning = true;
      requestAnimationFrame((time) => void this.turn(time));
    }
  }

  close(): void {
    this.isClosed = true;
    this.resizes.disconnect();
    this.core.close();
  }

  private async with<Result>(use: (core: Core) => Promise<Result>): Promise<Result> {
    if (this.recovery) {
      await this.recovery;
    }
    const { core } = this;
    core.onLost = () => this.wake(); // The next frame finds out why.
    const call = { since: performance.now() };
    this.calls.add(call);
    try {
      return await use(core);
    } catch (error) {
      if (error instanceof WorkerLost && core === this.core && !this.isClosed) {
        await this.recover(error.message, this.status?.isPaused ?? false);
      }
      throw error;
    } finally {
      this.calls.delete(call);
    }
  }

  private recover(reason: string, paused: boolean): Promise<void> {
    this.recovery ??= this.restart(reason, paused).finally(() => (this.recovery = undefined));
    return this.recovery;
  }

  private async restart(reason: string, paused: boolean): Promise<void> {
    const wasWanted = !this.core.isClosed;
    this.core.close(reason);
    this.losses = [...this.losses.filter((time) => performance.now() - time < 30_000), performance.now()];
    try {
      if (!wasWanted && this.losses.length > 3) {
        throw new Error(`${reason}, again and again`);
      }
      // A browser takes a moment to bring its graphics back.
      for (let tries = 0; ; tries++) {
        ({ core: this.core, machine: this.machine } = await startTrustedCore(this.distrusts));
        if (this.machine.device !== "") {
          break;
        }
        this.core.close();
        if (tries === 10) {
          throw new Error(reason);
        }
        await new Promise((resolve) => setTimeout(resolve, 500));
      }
      await this.core.call("open", { ...(await this.core.receive(this.fallback)), paused, warmUp: 0 });
      if (!wasWanted) {
        this.listener.tell(`Started again, since ${reason}`, false);
      }
      this.wake();
    } catch (error) {
      this.close();
      this.listener.tell(`${messageOf(error)}. Reload the page to go on.`, true);
    }
  }

  private async turn(time: number): Promise<void> {
    // After a rest, the world does not hurry to catch up.
    const seconds = Math.min((time - this.lastTurn) / 1000, 0.25);
    this.lastTurn = time;
    this.needsTurn = false;
    const { canvas, scale } = this;
    const width = Math.max(1, Math.round(canvas.clientWidth * scale));
    const height = Math.max(1, Math.round(canvas.clientHeight * scale));
    let goesOn = false;
    try {
      const { result, frame } = await this.with((core) =>
        core.send({ name: "turn", arguments: { seconds, width, height } }),
      );
      const status = (this.status = result as Status);
      if (frame) {
        if (canvas.width !== width || canvas.height !== height) {
          Object.assign(canvas, { width, height });
        }
        canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(frame);
      }
      for (const { text, isError } of status.messages) {
        this.listener.tell(forBrowser(text), isError);
      }
      this.listener.status(status);
      // Trails that are rebuilt for a frame show in the next.
      goesOn = !status.isPaused || status.hasDrawn;
    } catch (error) {
      if (!(error instanceof WorkerLost)) {
        this.listener.tell(messageOf(error), true);
      }
    }
    this.isTurning = false;
    this.goOn(goesOn);
  }

  private goOn(isMoving: boolean): void {
    if (isMoving || this.needsTurn) {
      this.wake();
    }
  }
}
