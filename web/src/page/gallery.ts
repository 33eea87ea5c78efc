// The presets, and the visitor's own drawings.
import type { Preset } from "../core/calls.js";
import { byId, element } from "../dom.js";
import type { Drawing } from "./drawings.js";
import { ask, attempt } from "./notices.js";
import type { Session } from "./session.js";

function card(name: string, picture: string, tip: string, open: () => void): HTMLButtonElement {
  return element(
    "button",
    { className: "card", title: tip, onclick: open },
    element("img", { src: picture, alt: "", loading: "lazy", width: 400, height: 225 }),
    element("span", {}, name),
  );
}

const group = (heading: string, cards: HTMLElement[]): HTMLElement[] =>
  cards.length === 0 ? [] : [element("h3", {}, heading), element("div", { className: "cards" }, ...cards)];

export class Gallery {
  private presets: Promise<Preset[]> | undefined;
  private pictureUrls: string[] = [];

  /** `afterPick` is called once a scene has been chosen. */
  constructor(
    private readonly session: Session,
    private readonly afterPick: () => void,
  ) {}

  async describe(name: string): Promise<Preset | undefined> {
    return (await this.allPresets()).find((preset) => preset.name === name);
  }

  async fill(): Promise<void> {
    const presets = await this.allPresets();
    const drawings = await this.session.drawings.all().catch(() => []);
    this.pictureUrls.splice(0).forEach((url) => URL.revokeObjectURL(url));
    const cardsOf = (heading: string): HTMLElement[] =>
      presets.filter((one) => one.group === heading).map((one) => this.presetCard(one));
    byId("scenes").replaceChildren(
      ...group(
        "Yours",
        drawings.map((drawing) => this.drawingCard(drawing)),
      ),
      ...[...new Set(presets.map((preset) => preset.group))].flatMap((heading) => group(heading, cardsOf(heading))),
    );
  }

  /** Opens the one after the present one, or before it. */
  async openNeighbor(step: 1 | -1): Promise<void> {
    const presets = await this.allPresets();
    const at = presets.findIndex(({ name }) => name === this.session.stage.status?.preset);
    await this.openPreset(presets.at((Math.max(at, 0) + step) % presets.length)?.name ?? "article");
  }

  private allPresets(): Promise<Preset[]> {
    this.presets ??= this.session.stage.call("presets", {}).catch((error: unknown) => {
      this.presets = undefined;
      throw error;
    });
    return this.presets;
  }

  private openPreset(name: string): Promise<boolean> {
    return this.session.open({ options: [["preset", name]] }, { isOwn: true });
  }

  private presetCard({ name, description }: Preset): HTMLElement {
    return card(name, `gallery/${name}.jpg`, description, () => attempt(this.openPreset(name).then(this.afterPick)));
  }

  private drawingCard(drawing: Drawing): HTMLElement {
    const picture = drawing.picture ? URL.createObjectURL(drawing.picture) : "gallery/article.jpg";
    this.pictureUrls.push(picture);
    const name = new Date(drawing.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const remove = async (): Promise<void> => {
      if (await ask(`Delete your work of ${name} for good?`, "Delete it")) {
        await this.session.drawings.remove(drawing.id);
        await this.fill();
      }
    };
    return element(
      "div",
      { className: "own" },
      card(name, picture, "Kept in this browser", () =>
        attempt(this.session.openDrawing(drawing.id).then(this.afterPick)),
      ),
      element("button", { className: "remove", ariaLabel: `Delete ${name}`, onclick: () => attempt(remove()) }, "×"),
    );
  }
}
