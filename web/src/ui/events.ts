import { useLayoutEffect, useRef } from "preact/hooks";

/** Listens to the whole page for as long as the component is shown. */
export function useWindowEvent<K extends keyof WindowEventMap>(
  type: K,
  listener: (event: WindowEventMap[K]) => void,
): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const listen = (event: WindowEventMap[K]): void => latest.current(event);
    addEventListener(type, listen);
    return () => removeEventListener(type, listen);
  }, [type]);
}

/** Whether the event belongs to a text field or an open dialog, rather than to the page. */
export function isForField(event: Event): boolean {
  const isInField = event.target instanceof Element && event.target.matches("input[type=text]");
  return isInField || document.querySelector("dialog[open]") !== null;
}

/** How far a hand may move between the clicks of a double click. */
const TREMOR_PX = 8;

/**
 * A click may replace the button that it lands on, or give it a new `value` and so a new meaning. The
 * second half of a double click was not aimed at that, so it is dropped.
 */
export function guardDoubleClicks(): void {
  let first: { button?: Element; value?: string; x: number; y: number } | undefined;
  const guard = (event: MouseEvent): void => {
    const button = event.composedPath().find((node) => node instanceof HTMLButtonElement);
    const { clientX: x, clientY: y } = event;
    if (event.detail !== 2 || !first || Math.hypot(x - first.x, y - first.y) > TREMOR_PX) {
      first = { button, value: button?.value, x, y };
    } else if (button && (button !== first.button || button.value !== first.value)) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", guard, { capture: true });
}
