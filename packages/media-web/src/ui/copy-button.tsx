import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { Icon } from './icon.tsx';

const CONFIRMATION_MS = 2000;

interface CopyProps {
  text: string;
  label: string;
  /** Tells this button from others with the same label. */
  describedBy?: string;
}

export function CopyButton({ text, label, describedBy }: CopyProps): VNode {
  const isCopied = useSignal(false);
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      isCopied.value = true;
      setTimeout(() => (isCopied.value = false), CONFIRMATION_MS);
    } catch {
      // There is no clipboard over plain HTTP, and a browser may refuse.
      prompt('Copy this:', text);
    }
  }
  return (
    <button class="small" aria-describedby={describedBy} onClick={() => void copy()}>
      <Icon name={isCopied.value ? 'check' : 'copy'} />
      <span aria-live="polite">{isCopied.value ? 'Copied' : label}</span>
    </button>
  );
}
