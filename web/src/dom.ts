type Child = Node | string;

/** Makes an element. A string among its children is always text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** An element that the page's HTML has. */
export function byId<Kind extends HTMLElement = HTMLElement>(id: string, kind?: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) {
    throw new Error(`the page has no #${id}`);
  }
  return found as Kind;
}

/** The core's messages start in lowercase, as they follow a program's name. A key or a file's name stays as it is. */
export const asSentence = (text: string): string =>
  text.replace(/^(?!chromalife)[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
