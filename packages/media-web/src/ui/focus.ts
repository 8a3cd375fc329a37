import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/**
 * When a control that had the focus is removed from the element, the element takes the focus, so
 * that a keyboard or a screen reader does not start again from the top. Give it `tabIndex={-1}`.
 */
export function useFocusKeeper<Keeper extends HTMLElement>(): RefObject<Keeper | null> {
  const ref = useRef<Keeper>(null);
  useLayoutEffect(() => {
    const keeper = ref.current;
    if (!keeper) return undefined;
    let focused: Node | undefined;
    keeper.addEventListener('focusin', ({ target }) => (focused = target as Node));
    const observer = new MutationObserver(() => {
      if (!focused || focused.isConnected) return;
      focused = undefined;
      if (document.activeElement === document.body) keeper.focus({ preventScroll: true });
    });
    observer.observe(keeper, { childList: true, subtree: true });
    return () => observer.disconnect();
  }, []);
  return ref;
}
