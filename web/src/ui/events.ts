import { useLayoutEffect } from "preact/hooks";

/** Listens to the whole page for as long as the component is shown. */
export function useWindowEvent<K extends keyof WindowEventMap>(
  type: K,
  listener: (event: WindowEventMap[K]) => void,
): void {
  useLayoutEffect(() => {
    addEventListener(type, listener);
    return () => removeEventListener(type, listener);
  });
}

/** Whether the event belongs to a form field or an open dialog, rather than to the page. */
export function isForField(event: Event): boolean {
  return (
    event.target instanceof Element && !!event.target.closest("input[type=text], select, dialog")
  );
}

export function hasModifier(event: KeyboardEvent): boolean {
  return event.ctrlKey || event.metaKey || event.altKey;
}
