// Opens what is dropped, pasted or picked.
import { checkFileSize } from "../core/client.js";
import { byId } from "../dom.js";
import { sourceIn } from "../link.js";
import { attempt } from "./notices.js";
import type { Session } from "./session.js";

/** Rules and pictures may come along with the pattern or the scene that needs them. */
const rankOf = ({ name }: File): number =>
  /\.toml$/i.test(name) ? 0 : /\.(rule|table|tree|colors|ca|png|jpe?g)$/i.test(name) ? 2 : 1;

async function openFiles(session: Session, given: File[]): Promise<void> {
  const files = await Promise.all(
    given
      .toSorted((one, other) => rankOf(one) - rankOf(other))
      .map(async (file) => {
        checkFileSize(file.name, file.size);
        return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
      }),
  );
  if (await session.open({ options: [], files })) {
    session.fileName = files[0]?.name ?? "";
  }
}

async function openText(session: Session, text: string): Promise<void> {
  const fragment = /^\s*https?:\/\/[^\s#]*#(\S+=\S+)\s*$/.exec(text)?.[1];
  await (fragment ? session.open(await sourceIn(fragment)) : openFiles(session, [new File([text], "the clipboard")]));
}

function openData(session: Session, data: DataTransfer | null): void {
  const text = data?.getData("text/plain") ?? "";
  if (data?.files.length) {
    attempt(openFiles(session, [...data.files]));
  } else if (text.trim() !== "") {
    attempt(openText(session, text));
  }
}

const isInField = (event: Event): boolean =>
  event.target instanceof Element && event.target.matches("textarea, input[type=text]");

export function listenForFiles(session: Session): void {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!isInField(event) || event.dataTransfer?.files.length) {
      event.preventDefault();
      openData(session, event.dataTransfer);
    }
  });
  addEventListener("paste", (event) => {
    if (!isInField(event)) {
      openData(session, event.clipboardData);
    }
  });
  const picker = byId("picker", HTMLInputElement);
  byId("open-file").onclick = () => picker.click();
  picker.onchange = () => {
    if (picker.files?.length) {
      attempt(openFiles(session, [...picker.files]));
    }
    picker.value = "";
  };
  // A phone has no Ctrl+V.
  byId("paste").onclick = () => attempt((async () => openText(session, await navigator.clipboard.readText()))());
}
