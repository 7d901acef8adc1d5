/**
 * The page's keys, which work wherever the focus is.
 *
 * A control that was reached by Tab keeps the keys that work it. One that has the focus only because
 * it was clicked keeps none.
 */

import { isForField, useWindowEvent } from "./events";

/** What each key does. A letter is in lower case, and any other key has its `KeyboardEvent.key`. */
export type Keys = Partial<Record<string, ((event: KeyboardEvent) => void) | false>>;

/** The controls that were clicked since Tab was last pressed. */
let clicked = new WeakSet<Element>();

export function trackClickedControls(): void {
  addEventListener("pointerdown", ({ target }) => {
    const control = (target as Element).closest("button, input, select, label, [tabindex]");
    const focused = control instanceof HTMLLabelElement ? control.control : control;
    if (focused) clicked.add(focused);
  });
  addEventListener("keydown", ({ key }) => {
    if (key === "Tab") clicked = new WeakSet();
  });
}

/** `onDigit` hears of the digits 0 to 9, and of whether Shift was held. */
export function useKeys(keys: Keys, onDigit?: (digit: number, isShifted: boolean) => void): void {
  useWindowEvent("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || isForField(event)) return;
    const focus = event.target as HTMLElement;
    if (!clicked.has(focus) && worksControl(event.key, focus)) return;

    // With Shift, a digit on the number pad also calls itself Home or an arrow.
    const typed = typedDigit(event);
    const action = typed
      ? onDigit && (() => onDigit(typed.digit, typed.isShifted))
      : keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action) return;
    event.preventDefault();
    // Firefox would still work a clicked control when the key comes up.
    if (clicked.has(focus) && !focus.matches(".cell")) focus.blur();
    action(event);
  });
}

function worksControl(key: string, control: Element): boolean {
  if (control instanceof HTMLSelectElement) return key !== "Escape";
  if (control instanceof HTMLButtonElement) return key === " " || key === "Enter";
  const isMovement = /^(Arrow.*|Home|End)$/.test(key);
  if (control instanceof HTMLInputElement) return isMovement || key === " ";
  return isMovement && control.matches(".scrolls");
}

/** Digits go by their place on the keyboard, since Shift and the layout change their symbols. */
function typedDigit(event: KeyboardEvent): { digit: number; isShifted: boolean } | undefined {
  const isDigit = /^\d$/.test(event.key);
  const [, block, digit] = /^(Digit|Numpad)(\d)$/.exec(event.code) ?? [];
  if (!block) return isDigit ? { digit: Number(event.key), isShifted: false } : undefined;
  if (block === "Digit" || isDigit || event.shiftKey) {
    return { digit: Number(digit), isShifted: event.shiftKey };
  }
  // Windows reports Shift on the number pad as no Shift, and as the key's meaning without Num Lock.
  return event.getModifierState("NumLock") ? { digit: Number(digit), isShifted: true } : undefined;
}
