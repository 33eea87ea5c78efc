// The settings sheet, which is made from the core's table of settings.
import type { Control, Status, Values } from "../core/calls.js";
import { byId, element } from "../dom.js";
import { attempt } from "./notices.js";
import { ProgramEditor } from "./program-editor.js";
import type { Session } from "./session.js";
import { type Apply, inks, list, slider, textField, type Widget } from "./widgets.js";

type Show = (values: Values) => void;

/** Those that the table leaves to a front to place. */
const placed: Record<string, string> = {
  rule: "Rule",
  "red-rule": "Rule",
  "green-rule": "Rule",
  "blue-rule": "Rule",
  style: "3D",
  cut: "3D",
  slice: "3D",
};
const placeholders: Record<string, string> = {
  rule: "one for each grid",
  slice: "all of them",
  "look-at": "the middle",
};
const sectionOrder = ["Rule", "Playback", "3D", "Colors", "Trails", "Finish", "Random cells", "Space"];

export class Settings {
  private readonly editor: ProgramEditor;
  private shows: Promise<Show[]> | undefined;
  private shownChanges = -1;
  private parameterNames = "";
  private parameterWidgets: Widget[] = [];
  private isSending = false;
  /** The latest value of a drag that the worker has yet to get. */
  private unsent: [key: string, text: string] | undefined;

  constructor(private readonly session: Session) {
    this.editor = new ProgramEditor(session);
    const engine = byId("engine", HTMLSelectElement);
    engine.onchange = () =>
      attempt(session.stage.act("engine", { name: engine.value }).finally(() => (this.shownChanges = -1)));
    const brush = byId("brush", HTMLFormElement);
    brush.oninput = () => {
      const form = new FormData(brush);
      byId("brush-width", HTMLOutputElement).value = String(Number(form.get("size")));
      attempt(
        session.stage.call("brush", {
          size: Number(form.get("size")),
          channels: ["red", "green", "blue"].map((name) => form.has(name)),
        }),
      );
    };
  }

  /** For each frame while the sheet is open. */
  follow(status: Status): void {
    if (status.changes !== this.shownChanges) {
      this.shownChanges = status.changes;
      byId("engine").replaceChildren(
        ...status.engines.map((name) => element("option", { selected: name === status.engine }, name)),
      );
      byId("engine-device").textContent = status.device;
      attempt(this.fill());
    }
  }

  async fill(): Promise<void> {
    this.shows ??= this.build();
    const shows = await this.shows;
    const values = await this.session.stage.call("values", {});
    shows.forEach((show) => show(values));
    this.showParameters(values);
    this.editor.show(values.programs);
  }

  private setter(key: string, isLive: boolean): Apply {
    return (text, isHeld) => {
      if (!isHeld) {
        this.unsent = undefined;
        const done = this.session.change("set", { key, text });
        attempt(this.session.stage.call("release", {}));
        // A value that is refused gives way to the one in force.
        attempt(done.finally(() => this.fill()));
      } else if (isLive) {
        this.unsent = [key, text];
        attempt(this.sendDrag());
      }
    };
  }

  private async sendDrag(): Promise<void> {
    while (this.unsent && !this.isSending) {
      const [key, text] = this.unsent;
      this.unsent = undefined;
      this.isSending = true;
      await this.session.stage.act("set", { key, text, isHeld: true }).finally(() => (this.isSending = false));
    }
  }

  private async build(): Promise<Show[]> {
    const controls = (await this.session.stage.call("controls", {})).sort((one, other) => one.row - other.row);
    return sectionOrder.flatMap((name) => {
      const section = name === "Rule" ? byId("rules") : element("section", {}, element("h3", {}, name));
      if (name !== "Rule") {
        byId("table-settings").append(section);
      }
      const own = controls.filter(({ key, section }) => (placed[key] ?? section) === name);
      const hide: Show = ({ texts }) => (section.hidden = !own.some(({ key }) => key in texts));
      return [hide, ...own.map((control) => this.add(control, section))];
    });
  }

  private add(control: Control, section: HTMLElement): Show {
    const { key, label, tip, words, sliders } = control;
    const apply = this.setter(key, control.isLive);
    let parts: string[] = [];
    const widgets: [Widget, (text: string, values: Values) => string][] = [];
    if (sliders.length > 0) {
      sliders.forEach((one, i) => {
        const applyPart: Apply = (text, isHeld) => apply(parts.with(i, text).join(","), isHeld);
        widgets.push([slider(one, tip, applyPart, words[0]), () => parts[i] ?? ""]);
      });
    } else if (control.isPalette) {
      widgets.push(
        [list(label, tip, words, apply), (text, { paletteName }) => paletteName || text],
        [inks(apply), (text) => text],
      );
    } else if (words.length > 0 && !key.endsWith("rule") && key !== "slice") {
      widgets.push([list(label, tip, words, apply), (text) => text.split(":")[0] ?? ""]);
      if (control.detailLabel) {
        const detail = textField(control.detailLabel, tip, apply);
        const detailOf = (text: string): string => {
          detail.row.hidden = !text.includes(":");
          return text;
        };
        widgets.push([detail, detailOf]);
      }
    } else {
      widgets.push([textField(label, tip, apply, placeholders[key]), (text) => text]);
    }
    (key.endsWith("-rule") ? byId("channel-rules") : section).append(...widgets.map(([widget]) => widget.row));
    return (values) => {
      const text = values.texts[key];
      if (text === undefined) {
        return;
      }
      parts = text.split(",");
      widgets.forEach(([widget, textOf]) => widget.show(textOf(text, values)));
    };
  }

  private showParameters({ parameters }: Values): void {
    const names = JSON.stringify(parameters.map(({ name, low, high }) => [name, low, high]));
    if (names !== this.parameterNames) {
      this.parameterNames = names;
      const apply = this.setter("set", true);
      this.parameterWidgets = parameters.map(({ name, low, high }) =>
        slider(
          { label: name, low, high, isLogarithmic: false, decimals: 0 },
          `From ${low} to ${high}`,
          (text, isHeld) => apply(`${name}=${text}`, isHeld),
        ),
      );
      byId("parameters").replaceChildren(...this.parameterWidgets.map(({ row }) => row));
    }
    parameters.forEach(({ value }, i) => this.parameterWidgets[i]?.show(String(value)));
  }
}
