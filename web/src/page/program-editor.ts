// The editor for rule programs.
import type { Values } from "../core/calls.js";
import { InputError } from "../core/client.js";
import { byId, element } from "../dom.js";
import { attempt } from "./notices.js";
import type { Session } from "./session.js";

type Program = Values["programs"][number];

const life = `rule mine;
param most = 3 in 2..8;

int n = count(moore(1), own, 1);
next = n == 3 || (self && n >= 2 && n <= most);`;

/** What has been typed and not run waits for its program, also through a reload if the browser allows. */
class Drafts {
  private readonly texts = new Map<string, string>();

  get(running: string): string {
    try {
      return this.texts.get(running) ?? sessionStorage.getItem(running) ?? running;
    } catch {
      return running;
    }
  }

  set(running: string, draft: string): void {
    this.texts.set(running, draft);
    try {
      sessionStorage.setItem(running, draft);
    } catch {
      // It lasts for this page, then.
    }
  }
}

export class ProgramEditor {
  private readonly drafts = new Drafts();
  private shown = "";

  constructor(private readonly session: Session) {
    byId("write-program").onclick = () => attempt(session.change("program", { name: "", text: life }));
  }

  show(programs: Program[]): void {
    if (JSON.stringify(programs) !== this.shown) {
      this.shown = JSON.stringify(programs);
      const shelf = byId("programs");
      const typing = shelf.contains(document.activeElement)
        ? shelf.querySelector("textarea")?.selectionStart
        : undefined;
      byId("write-program").hidden = programs.length > 0;
      shelf.replaceChildren(...programs.map((program) => this.editorFor(program)));
      if (typing !== undefined) {
        shelf.querySelector("textarea")?.focus();
        shelf.querySelector("textarea")?.setSelectionRange(typing, typing);
      }
    }
  }

  private editorFor({ name, text }: Program): HTMLElement {
    const rows = Math.min(text.split("\n").length + 2, 18);
    const field = element("textarea", {
      value: this.drafts.get(text),
      rows,
      spellcheck: false,
      autocapitalize: "off",
      wrap: "off",
      ariaLabel: "Program",
    });
    const mistake = element("pre", { className: "mistake", role: "status" });
    const run = element(
      "button",
      { className: "primary", title: "Go on under this text, with the same cells (Ctrl+Enter)" },
      "Run",
    );
    const revert = element("button", {}, "Revert");
    const showing = async (work: Promise<unknown>): Promise<boolean> => {
      try {
        await work;
        mistake.textContent = "";
      } catch (error) {
        if (!(error instanceof InputError)) {
          throw error;
        }
        mistake.textContent = error.message;
      }
      field.ariaInvalid = String(mistake.textContent !== "");
      return mistake.textContent === "";
    };
    const check = (): void => {
      this.drafts.set(text, field.value);
      run.disabled = revert.disabled = field.value === text;
      attempt(showing(this.session.stage.call("mistake", { text: field.value })));
    };
    field.oninput = check;
    field.onkeydown = (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
        run.click();
      }
    };
    run.onclick = () =>
      attempt(
        showing(this.session.change("program", { name, text: field.value })).then((runs) =>
          runs ? this.drafts.set(text, text) : undefined,
        ),
      );
    revert.onclick = () => {
      field.value = text;
      check();
    };
    check();
    return element(
      "div",
      { className: "program" },
      field,
      mistake,
      element("div", { className: "buttons" }, run, revert),
    );
  }
}
