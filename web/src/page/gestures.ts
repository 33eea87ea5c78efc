// The mouse, the pen and fingers on the world.
import type { PointerAction } from "../core/calls.js";
import { attempt } from "./notices.js";
import type { Session } from "./session.js";

export type Tool = "paint" | "erase" | "pan";

interface Spot {
  x: number;
  y: number;
}

const distance = (one: Spot, other: Spot): number => Math.hypot(one.x - other.x, one.y - other.y);

export class Gestures {
  tool: Tool = "paint";

  private readonly pointers = new Map<number, Spot>();
  /** A finger that has not moved yet may be the first of two, so it leaves no paint until it does, or lifts. */
  private undecided: Spot | undefined;
  private pressed: Tool | undefined;
  private spread = 0;

  constructor(private readonly session: Session) {
    const { canvas } = session.stage;
    canvas.onpointerdown = (event) => this.down(event);
    canvas.onpointermove = (event) => this.move(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.up(event);
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
  }

  /** One touch of the tool in the middle, for the keyboard. */
  dab(): void {
    const { canvas } = this.session.stage;
    const middle = { x: canvas.clientWidth / 2, y: canvas.clientHeight / 2 };
    this.press(this.tool === "erase" ? "erase" : "paint", middle);
    this.release(middle);
  }

  private inFrame({ x, y }: Spot): Spot {
    const { scale } = this.session.stage;
    return { x: x * scale, y: y * scale };
  }

  private send(action: PointerAction, spot: Spot): void {
    attempt(this.session.stage.act("point", { action, ...this.inFrame(spot) }));
  }

  private press(tool: Tool, spot: Spot): void {
    this.undecided = undefined;
    this.pressed = tool;
    this.send(tool, spot);
  }

  private release(spot: Spot): void {
    const args = { action: "release", ...this.inFrame(spot) } as const;
    if (this.pressed) {
      const hasPainted = this.pressed !== "pan" && this.session.stage.status?.isFlat;
      attempt(hasPainted ? this.session.change("point", args) : this.session.adjust("point", args));
    }
    this.pressed = undefined;
  }

  private twoFingers(): { middle: Spot; spread: number } | undefined {
    const [one, other] = this.pointers.values();
    return (
      one && other && { middle: { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 }, spread: distance(one, other) }
    );
  }

  private down(event: PointerEvent): void {
    const spot = { x: event.offsetX, y: event.offsetY };
    const [first] = this.pointers.values();
    if (this.pointers.size === 2) {
      return;
    }
    this.session.stage.canvas.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, spot);
    const pair = this.twoFingers();
    if (pair && first) {
      this.release(first);
      this.spread = pair.spread;
      this.press("pan", pair.middle);
    } else if (event.pointerType === "touch") {
      this.undecided = spot;
    } else {
      this.press(event.button !== 0 ? "pan" : event.shiftKey ? "erase" : this.tool, spot);
    }
  }

  private move(event: PointerEvent): void {
    const spot = { x: event.offsetX, y: event.offsetY };
    if (!this.pointers.has(event.pointerId)) {
      return;
    }
    this.pointers.set(event.pointerId, spot);
    const pair = this.twoFingers();
    if (pair) {
      this.send("move", pair.middle);
      if (this.spread > 0 && pair.spread > 0) {
        attempt(this.session.adjust("zoom", { ...this.inFrame(pair.middle), factor: pair.spread / this.spread }));
      }
      this.spread = pair.spread;
      return;
    }
    const slop = 8;
    if (this.undecided && distance(this.undecided, spot) > slop) {
      this.press(this.tool, this.undecided);
    }
    if (this.pressed) {
      this.send("move", spot);
    }
  }

  private up(event: PointerEvent): void {
    const spot = this.twoFingers()?.middle ?? this.pointers.get(event.pointerId);
    if (!spot || !this.pointers.delete(event.pointerId)) {
      return;
    }
    if (this.undecided && event.type === "pointerup") {
      this.press(this.tool, this.undecided);
    }
    this.undecided = undefined;
    this.release(spot);
  }

  private wheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
    // A pinch on a touchpad comes as the wheel with Ctrl, in smaller steps.
    const factor = 2 ** Math.max(-1, Math.min(1, -pixels / (event.ctrlKey ? 100 : 300)));
    attempt(this.session.adjust("zoom", { ...this.inFrame({ x: event.offsetX, y: event.offsetY }), factor }));
  }
}
