import { signal } from '@preact/signals';
import type { VNode } from 'preact';

const KEPT_MS = 10_000;

const messages = signal<{ text: string }[]>([]);

/** Tells a screen reader what the eye would notice. */
export function announce(text: string): void {
  const message = { text };
  messages.value = [...messages.peek(), message];
  setTimeout(() => (messages.value = messages.value.filter((each) => each !== message)), KEPT_MS);
}

export function Announcer(): VNode {
  return (
    <div class="unseen" aria-live="polite">
      {messages.value.map((message) => (
        <p key={message}>{message.text}</p>
      ))}
    </div>
  );
}
