import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { explain } from '../server/problems.ts';
import { IconButton } from './icon.tsx';

const KEPT_MS = 8000;
/** A large batch must not keep a screen reader talking for minutes. */
const MOST_KEPT = 3;

interface Message {
  text: string;
  tone: 'unseen' | 'plain' | 'caution';
}

const messages = signal<Message[]>([]);

function remove(message: Message): void {
  messages.value = messages.value.filter((each) => each !== message);
}

/** Shows a message at the foot of the window. A caution stays until it is dismissed. */
export function tell(text: string, tone: Message['tone'] = 'plain'): void {
  const message = { text, tone };
  const others = messages.peek().filter((other) => other.text !== text);
  const tooOld = others.filter((other) => other.tone === tone).at(-MOST_KEPT);
  messages.value = [...others.filter((other) => other !== tooOld), message];
  if (tone !== 'caution') setTimeout(() => remove(message), KEPT_MS);
}

/** Tells a screen reader what the eye would notice. */
export function announce(text: string): void {
  tell(text, 'unseen');
}

/** For work that has no place of its own in which to show a failure. */
export function attempt(work: () => Promise<unknown>): void {
  work().catch((error: unknown) => tell(explain(error), 'caution'));
}

/** An open dialog covers and silences the rest of the page, so it shows these itself. */
export function Messages(): VNode {
  return (
    <div class="messages" aria-live="polite">
      {messages.value.map((message) => (
        <div key={message} class={message.tone === 'unseen' ? 'unseen' : `toast ${message.tone}`}>
          <p>{message.text}</p>
          {message.tone === 'caution' && (
            <IconButton icon="close" label="Dismiss" onClick={() => remove(message)} />
          )}
        </div>
      ))}
    </div>
  );
}
