// Building elements. Strings only ever become text nodes, so nothing typed can become markup.

export type Child = Node | string | false | undefined | null;

type Properties<Tag extends keyof HTMLElementTagNameMap> = Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">>;

/** An element with these classes, properties and children. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  properties: Properties<Tag>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), className ? { className } : {}, properties);
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function button(label: string, onclick: () => void, properties: Properties<"button"> = {}): HTMLButtonElement {
  return h("button", "", { type: "button", onclick, ...properties }, label);
}

export function field(label: string, control: HTMLElement): HTMLElement {
  return h("label", "field", {}, h("span", "", {}, label), control);
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}
