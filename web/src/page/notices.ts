// What the page tells and asks the visitor.
import { messageOf, WorkerLost } from "../core/client.js";
import { asSentence, byId, element } from "../dom.js";

export function tell(text: string, isError = false): void {
  const shelf = byId("notices");
  // A file's text may be quoted in it.
  const shown = asSentence(text.length > 600 ? `${text.slice(0, 600)}…` : text);
  const notice = element("p", { className: isError ? "error" : "", onclick: () => notice.remove() }, shown);
  const kept = [...shelf.children].filter((other) => other.textContent !== shown).slice(-2);
  [...shelf.children].filter((other) => !kept.includes(other)).forEach((other) => other.remove());
  shelf.append(notice);
  setTimeout(() => notice.remove(), isError ? 12_000 : 5_000);
}

/** For something that the visitor asked for. If it fails, this says why. A stage tells of a lost worker by itself. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) => (error instanceof WorkerLost ? undefined : tell(messageOf(error), true)));
}

export function ask(question: string, yes: string): Promise<boolean> {
  const dialog = byId("question", HTMLDialogElement);
  byId("question-text").textContent = question;
  byId("question-yes").textContent = yes;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/** In place of the page, where it cannot run. */
export function giveUp(text: string): void {
  byId("failure-text").textContent = asSentence(text);
  byId("failure").hidden = false;
  document.body.dataset.state = "failed";
}
