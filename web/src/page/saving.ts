// The ways to take a world along: a link, a picture, a scene, a video, and a file that plays offline.
import { byId, element } from "../dom.js";
import { fragmentOf } from "../link.js";
import { attempt, tell } from "./notices.js";
import { longestLink, type Session } from "./session.js";

const videoSeconds = 10;

function download(name: string, ...parts: BlobPart[]): void {
  const url = URL.createObjectURL(new Blob(parts));
  element("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
  tell(`Saved ${name}`);
}

/** Where a page may not write to the clipboard, the text is left selected for the visitor to copy. */
export async function copyFrom(field: HTMLInputElement | HTMLTextAreaElement, what: string): Promise<void> {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    tell(`Copied ${what}`);
  } catch {
    tell(`This browser does not let the page copy, so ${what} is selected for you`);
  }
}

export class Saving {
  private recorder: MediaRecorder | undefined;

  constructor(private readonly session: Session) {
    byId("copy-link").onclick = () =>
      attempt(this.fill().then(() => copyFrom(byId("link", HTMLInputElement), "the link")));
    byId("save-picture").onclick = () => attempt(this.savePicture());
    byId("save-scene").onclick = () => attempt(this.saveScene());
    byId("save-piece").onclick = () => attempt(this.savePiece());
    byId("save-video").onclick = byId("recording").onclick = () => attempt(this.toggleVideo());
  }

  async fill(): Promise<void> {
    const link = byId("link", HTMLInputElement);
    link.value = "";
    const fragment = await fragmentOf(await this.session.stage.share());
    if (fragment.length > longestLink) {
      throw new Error("this world is too large for a link; save it as a scene or a page");
    }
    link.value = `${location.href.split("#")[0] ?? ""}#${fragment}`;
  }

  async savePicture(): Promise<void> {
    // Named afterward, when the generations that were still on their way have been counted.
    const picture = await this.session.stage.picture();
    download(this.nameFor("png"), picture);
  }

  async toggleVideo(): Promise<void> {
    if (this.recorder) {
      this.recorder.stop();
      return;
    }
    const mimeType = ["video/mp4;codecs=avc1", "video/webm;codecs=vp9", "video/webm"].find((type) =>
      MediaRecorder.isTypeSupported(type),
    );
    if (mimeType === undefined) {
      throw new Error("this browser cannot record video");
    }
    // The browser records only while the picture changes.
    if (!this.session.stage.status?.strobes) {
      await this.session.stage.act("pause", { paused: false });
    }
    const stream = this.session.stage.canvas.captureStream();
    // Single cells are fine detail, which the usual rate would smear.
    const recorder = (this.recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: 25_000_000 }));
    const parts: Blob[] = [];
    recorder.ondataavailable = ({ data }) => parts.push(data);
    const stopped = new Promise((resolve) => (recorder.onstop = resolve));
    recorder.start();
    byId("recording").hidden = false;
    const timer = setTimeout(() => recorder.stop(), 1000 * videoSeconds);
    await stopped;
    clearTimeout(timer);
    stream.getTracks().forEach((track) => track.stop());
    this.recorder = undefined;
    byId("recording").hidden = true;
    if (parts.every(({ size }) => size === 0)) {
      throw new Error("nothing moved, so there is no video; play the world while it records");
    }
    download(this.nameFor(mimeType.includes("mp4") ? "mp4" : "webm"), ...parts);
  }

  private async saveScene(): Promise<void> {
    download(this.nameFor("toml"), (await this.session.stage.share()).scene);
  }

  private async savePiece(): Promise<void> {
    const { scene } = await this.session.stage.share();
    const response = await fetch("player.html");
    if (!response.ok) {
      throw new Error(`cannot fetch player.html: status ${response.status}`);
    }
    const digits = Array.from(new TextEncoder().encode(scene), (byte) => byte.toString(16).padStart(2, "0")).join("");
    download(this.nameFor("html"), (await response.text()).replace("%SCENE%", digits));
  }

  private nameFor(extension: string): string {
    const { preset = "", generation = 0 } = this.session.stage.status ?? {};
    const moment = extension === "png" ? `-${String(generation).padStart(6, "0")}` : "";
    return `${preset === "" || preset === "article" ? "chromalife" : preset}${moment}.${extension}`;
  }
}
