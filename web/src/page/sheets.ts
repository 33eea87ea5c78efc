// The panels that lie over the world, one at a time.
import { byId } from "../dom.js";

export type SheetName = "gallery" | "settings" | "share" | "about";

export class Sheets {
  shown: SheetName | undefined;

  /** Each sheet is filled as it opens. */
  constructor(private readonly fill: Record<SheetName, () => void>) {
    for (const name of Object.keys(fill) as SheetName[]) {
      byId(`show-${name}`).onclick = () => this.toggle(name);
      byId(name)
        .querySelector(".close")
        ?.addEventListener("click", () => this.close());
    }
  }

  toggle(name: SheetName): void {
    const wasShown = this.shown === name;
    this.close();
    if (!wasShown) {
      this.set(name, true);
      this.fill[name]();
      byId(name).focus();
    }
  }

  close(): void {
    const name = this.shown;
    if (name) {
      const hadFocus = byId(name).contains(document.activeElement);
      this.set(name, false);
      if (hadFocus) {
        byId(`show-${name}`).focus();
      }
    }
  }

  private set(name: SheetName, isShown: boolean): void {
    this.shown = isShown ? name : undefined;
    byId(name).hidden = !isShown;
    byId(`show-${name}`).ariaExpanded = String(isShown);
    document.body.classList.toggle("has-sheet", isShown);
  }
}
