// The keyboard. Where the desktop's window has a key for something, it is the same here.
import { byId, element } from "../dom.js";

export interface Shortcut {
  /** As the desktop's help shows them. */
  chords: string[];
  help: string;
  repeats?: boolean;
  act: (chord: string) => void;
}

const names: Record<string, string> = {
  " ": "Space",
  "=": "+",
  ArrowLeft: "Left",
  ArrowRight: "Right",
  ArrowUp: "Up",
  ArrowDown: "Down",
  PageUp: "PgUp",
  PageDown: "PgDn",
  Escape: "Esc",
};

function chordOf(event: KeyboardEvent): string {
  const key = names[event.key] ?? (event.key.length === 1 ? event.key.toUpperCase() : event.key);
  // Some layouts type brackets with AltGr, which Windows reports as Ctrl and Alt.
  const hasControl = (event.ctrlKey && !event.altKey) || event.metaKey;
  return hasControl ? `Ctrl+${event.shiftKey ? "Shift+" : ""}${key}` : event.altKey && /^\w+$/.test(key) ? "" : key;
}

/** Whether the element that has the focus has its own use for a key. */
function isTaken(chord: string, target: EventTarget | null): boolean {
  if (!(target instanceof Element) || chord === "Esc") {
    return false;
  }
  if (target.matches("textarea, select, input[type=text]")) {
    return true;
  }
  const scrolls = target.closest(".sheet") !== null && ["Left", "Right", "Up", "Down", "PgUp", "PgDn"].includes(chord);
  return scrolls || (target.matches("button, input, summary, a") && ["Space", "Enter"].includes(chord));
}

export function listenToKeys(shortcuts: Shortcut[]): void {
  byId("keys").append(
    ...shortcuts.flatMap(({ chords, help }) => [
      element("dt", {}, ...chords.map((chord) => element("kbd", {}, chord))),
      element("dd", {}, help),
    ]),
  );
  addEventListener("keydown", (event) => {
    const chord = chordOf(event);
    const shortcut = shortcuts.find(({ chords }) => chords.includes(chord));
    if (shortcut && !isTaken(chord, event.target) && !document.querySelector("dialog[open]")) {
      event.preventDefault();
      if (shortcut.repeats || !event.repeat) {
        shortcut.act(chord);
      }
    }
  });
}
