import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { attempt } from './announcer.tsx';
import { Icon } from './icon.tsx';

const CONFIRMATION_MS = 2000;

interface CopyProps {
  /** Or a function that fetches it after the click. */
  text: string | (() => Promise<string>);
  label: string;
  /** Tells this button from others with the same label. */
  describedBy?: string;
}

/** Safari allows a write only during the click, so it is handed the promise of the text. */
async function writeToClipboard(text: Promise<string>): Promise<boolean> {
  try {
    if (!window.ClipboardItem) await navigator.clipboard.writeText(await text);
    else {
      const blob = text.then((ready) => new Blob([ready], { type: 'text/plain' }));
      await Promise.all([
        blob,
        navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]),
      ]);
    }
    return true;
  } catch {
    return false;
  }
}

export function CopyButton({ text, label, describedBy }: CopyProps): VNode {
  const isCopied = useSignal(false);
  async function copy(): Promise<void> {
    const coming = typeof text === 'string' ? Promise.resolve(text) : text();
    const [, isWritten] = await Promise.all([coming, writeToClipboard(coming)]);
    // There is no clipboard over plain HTTP, and a browser may refuse.
    if (!isWritten) return void prompt('Copy this:', await coming);
    isCopied.value = true;
    setTimeout(() => (isCopied.value = false), CONFIRMATION_MS);
  }
  return (
    <button class="small" aria-describedby={describedBy} onClick={() => attempt(copy)}>
      <Icon name={isCopied.value ? 'check' : 'copy'} />
      <span aria-live="polite">{isCopied.value ? 'Copied' : label}</span>
    </button>
  );
}
