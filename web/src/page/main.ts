// The page: it puts the parts together, and says what each button and key does.
import type { Status } from "../core/calls.js";
import { messageOf } from "../core/client.js";
import { byId } from "../dom.js";
import { Stage } from "../stage.js";
import { Bars } from "./bars.js";
import { offerDeviceTest } from "./device-test.js";
import { listenForFiles } from "./files.js";
import { Gallery } from "./gallery.js";
import { Gestures, type Tool } from "./gestures.js";
import { listenToKeys } from "./keys.js";
import { attempt, giveUp, tell } from "./notices.js";
import { Saving } from "./saving.js";
import { Session } from "./session.js";
import { Settings } from "./settings.js";
import { Sheets } from "./sheets.js";

const tools: Tool[] = ["paint", "erase", "pan"];

function toggleFullscreen(): void {
  attempt(document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
}

/** Returns what is to hear of each frame. */
function connect(session: Session): (status: Status) => void {
  const gestures = new Gestures(session);
  const settings = new Settings(session);
  const saving = new Saving(session);
  // On a phone the gallery hides the world.
  const gallery = new Gallery(session, () => (matchMedia("(max-width: 700px)").matches ? sheets.close() : undefined));
  const sheets = new Sheets({
    gallery: () => attempt(gallery.fill()),
    settings: () => attempt(settings.fill()),
    share: () => attempt(saving.fill()),
    about: () => undefined,
  });
  const bars = new Bars(session, gallery);
  listenForFiles(session);
  offerDeviceTest(session);

  // These two are the desktop's own shortcuts.
  const adjust = (chord: string): void => attempt(session.adjust("key", { chord }));
  const change = (chord: string): void => attempt(session.change("key", { chord }));
  const choose = (tool: Tool): void => {
    gestures.tool = document.body.dataset.tool = tool;
    tools.forEach((one) => (byId(`tool-${one}`).ariaPressed = String(one === tool)));
  };
  const zoom = (chord: string): void => {
    const { width, height } = session.stage.canvas;
    attempt(session.adjust("zoom", { x: width / 2, y: height / 2, factor: chord === "]" ? Math.SQRT2 : Math.SQRT1_2 }));
  };

  for (const button of document.querySelectorAll<HTMLElement>("[data-key]")) {
    const chord = button.dataset.key ?? "";
    button.onclick = () => (["Space", "N", "F"].includes(chord) ? adjust(chord) : change(chord));
  }
  // After a click, Space is to pause, and not to press that button again.
  byId("dock").addEventListener("click", ({ detail }) => {
    if (detail > 0 && document.activeElement?.closest("#dock")) {
      byId("world").focus();
    }
  });
  tools.forEach((tool) => (byId(`tool-${tool}`).onclick = () => choose(tool)));
  Object.assign(byId("fullscreen"), { onclick: toggleFullscreen, hidden: !document.fullscreenEnabled });

  listenToKeys([
    { chords: ["Space"], help: "play or pause", act: adjust },
    { chords: ["N", "B"], help: "one generation on, back", repeats: true, act: adjust },
    { chords: ["+", "-"], help: "faster, slower", repeats: true, act: adjust },
    {
      chords: ["PgDn", "PgUp"],
      help: "next, previous scene",
      act: (chord) => attempt(gallery.openNeighbor(chord === "PgDn" ? 1 : -1)),
    },
    { chords: ["R"], help: "new soup", act: change },
    { chords: ["I", "M"], help: "invent a rule, mutate this one", act: change },
    { chords: ["Left", "Right", "Up", "Down"], help: "pan; in 3D, orbit", repeats: true, act: adjust },
    { chords: ["[", "]"], help: "zoom out, in", repeats: true, act: zoom },
    { chords: ["F"], help: "fit", act: adjust },
    { chords: [",", "."], help: "move the 3D cut or layer", repeats: true, act: adjust },
    { chords: ["Enter"], help: "paint in the middle", act: () => gestures.dab() },
    { chords: ["Delete", "Backspace"], help: "clear everything", act: () => change("Delete") },
    { chords: ["Ctrl+Z"], help: "undo", repeats: true, act: change },
    { chords: ["Ctrl+Y", "Ctrl+Shift+Z"], help: "redo", repeats: true, act: change },
    { chords: ["Ctrl+O"], help: "open a file", act: () => byId("picker").click() },
    { chords: ["S"], help: "save a picture", act: () => attempt(saving.savePicture()) },
    { chords: ["V"], help: "start or stop a video", act: () => attempt(saving.toggleVideo()) },
    { chords: ["G"], help: "scenes", act: () => sheets.toggle("gallery") },
    { chords: ["H", "?"], help: "this help", act: () => sheets.toggle("about") },
    { chords: ["Esc"], help: "close a panel", act: () => sheets.close() },
  ]);

  return (status) => {
    bars.show(status);
    if (sheets.shown === "settings") {
      settings.follow(status);
    }
  };
}

async function main(): Promise<void> {
  const listener = { status: (status: Status) => follow(status), tell };
  const stage = await Stage.start(byId("world", HTMLCanvasElement), listener);
  const session = new Session(stage);
  const follow = connect(session);
  if (stage.machine.unfitness) {
    tell(`${stage.machine.unfitness}, so chromalife uses its cpu engine here`);
  }
  await session.begin();
}

main().catch((error: unknown) => giveUp(messageOf(error)));
