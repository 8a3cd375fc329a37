import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';

/** Longer than a double click, and than a hand takes to stop when the screen changes under it. */
const PAUSE_MS = 1000;

interface Props {
  class: string;
  /** What a click agrees to. When that changes, the pause starts again. */
  subject?: string | number;
  onClick: () => void;
  children: ComponentChildren;
}

/** For consent. It ignores a click that was meant for whatever stood in its place a moment ago. */
export function DeliberateButton({ subject = '', onClick, ...rest }: Props): VNode {
  const [seen, setSeen] = useState<Props['subject']>(undefined);
  useEffect(() => {
    const timer = setTimeout(() => setSeen(subject), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [subject]);
  const isLive = seen === subject;
  return <button {...rest} aria-disabled={!isLive} onClick={isLive ? onClick : undefined} />;
}
