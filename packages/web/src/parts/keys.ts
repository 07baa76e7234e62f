import { useEffect, useRef } from 'preact/hooks';

const isTyping = ({ target }: KeyboardEvent): boolean =>
  target instanceof Element && target.matches('textarea, select, input:not([type=checkbox])');

/** Single-key shortcuts, for as long as the component is on screen. They rest while the user types. */
export function useKeys(actions: Record<string, () => void>): void {
  const latest = useRef(actions);
  latest.current = actions;
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const action = latest.current[event.key];
      // AltGr, with which many layouts type brackets, reports both Control and Alt.
      const isChord = event.metaKey || event.ctrlKey !== event.altKey;
      if (!action || isChord || event.defaultPrevented || isTyping(event)) return;
      event.preventDefault();
      action();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
}
