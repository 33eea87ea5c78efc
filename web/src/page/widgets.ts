// The rows of the settings sheet. Each shows a text, and gives one back when the visitor changes it.
import type { Slider } from "../core/calls.js";
import { element } from "../dom.js";

export interface Widget {
  row: HTMLElement;
  show(text: string): void;
}

/** `isHeld` while a drag goes on. */
export type Apply = (text: string, isHeld: boolean) => void;

const row = (label: string, tip: string, ...inputs: HTMLElement[]): HTMLElement =>
  element("label", { className: "row", title: tip }, element("span", {}, label), ...inputs);

export function textField(label: string, tip: string, apply: Apply, placeholder = ""): Widget {
  const input = element("input", {
    type: "text",
    spellcheck: false,
    autocapitalize: "off",
    ariaLabel: label,
    placeholder,
  });
  let shown = "";
  input.onchange = () => apply((shown = input.value), false);
  return {
    row: row(label, tip, input),
    show(text) {
      // What is being typed stays.
      if (input.value === shown) {
        input.value = shown = text;
      }
    },
  };
}

export function list(label: string, tip: string, words: string[], apply: Apply): Widget {
  const other = element("option", { hidden: true, value: "" }, "your own");
  const options = words.map((word) => element("option", { value: word }, word));
  const select = element("select", { ariaLabel: label, onchange: () => apply(select.value, false) }, ...options, other);
  return {
    row: row(label, tip, select),
    show: (text) => (select.value = words.includes(text) ? text : ""),
  };
}

/** `topWord` stands for a value beyond the top, as "max" does for the speed. */
export function slider(
  { label, low, high, isLogarithmic, decimals }: Slider,
  tip: string,
  apply: Apply,
  topWord = "",
): Widget {
  const isWhole = decimals === 0 && !isLogarithmic;
  const steps = isWhole ? high - low : 200;
  // A scale that starts at 0 is logarithmic from a thousandth of its top on.
  const offset = low > 0 ? 0 : high / 1000;
  const [first, last] = isLogarithmic ? [Math.log(low + offset), Math.log(high + offset)] : [low, high];
  const input = element("input", { type: "range", min: "0", max: String(steps), ariaLabel: label });
  const output = element("output");
  let isHeld = false;
  const chosen = (): string => {
    const along = first + ((last - first) * input.valueAsNumber) / steps;
    const value = Number((isLogarithmic ? Math.exp(along) - offset : along).toFixed(decimals));
    return (output.value = input.ariaValueText = topWord && input.valueAsNumber === steps ? topWord : String(value));
  };
  input.oninput = () => apply(chosen(), (isHeld = true));
  input.onchange = () => apply(chosen(), (isHeld = false));
  return {
    row: row(label, tip, input, output),
    show(text) {
      const value = topWord && text === topWord ? high : Number(text);
      if (!isHeld && text !== output.value) {
        input.valueAsNumber =
          Math.round(
            (steps * ((isLogarithmic ? Math.log(Math.max(value, low) + offset) : value) - first)) / (last - first || 1),
          ) || 0;
        output.value = input.ariaValueText = text === topWord ? text : String(Number(value.toFixed(decimals)));
      }
    },
  };
}

/** For a palette's text: three inks and a background. */
export function inks(apply: Apply): Widget {
  const names = ["The red grid's ink", "The green grid's ink", "The blue grid's ink", "The background"];
  const inputs = names.map((name) => element("input", { type: "color", ariaLabel: name, title: name }));
  const chosen = (): string => inputs.map((input) => input.value.slice(1)).join(",");
  for (const input of inputs) {
    input.oninput = () => apply(chosen(), true);
    input.onchange = () => apply(chosen(), false);
  }
  const all = element("div", { className: "row" }, element("span", {}, "Inks"), ...inputs);
  return {
    row: all,
    show(text) {
      const colors = text.split(",");
      all.hidden = colors.length !== inputs.length;
      inputs.forEach((input, i) => (input.value = `#${(all.hidden ? undefined : colors[i]) ?? "000000"}`));
    },
  };
}
