import { signal } from '@preact/signals';
import type { EventTemplate, NostrEvent } from 'nostr-tools/pure';
import { messageOf } from '../ui/format.ts';
import { save, switchTo } from './keyring.ts';

/** NIP-07. */
interface Extension {
  getPublicKey: () => Promise<string>;
  signEvent: (template: EventTemplate) => Promise<NostrEvent>;
}

declare global {
  interface Window {
    nostr?: Extension;
  }
}

const LOOK_EVERY_MS = 100;
const LOOK_FOR_MS = 3000;

export const hasExtension = signal(false);

/** Extensions add themselves some time after the page's own script has run, and send no event. */
const looked = (async () => {
  for (let waited = 0; !window.nostr && waited < LOOK_FOR_MS; waited += LOOK_EVERY_MS)
    await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
  hasExtension.value = window.nostr !== undefined;
})();

async function ask<Answer>(question: (extension: Extension) => Promise<Answer>): Promise<Answer> {
  await looked;
  if (!window.nostr)
    throw new Error('Your Nostr extension is off. Turn it on, or use another key.');
  try {
    return await question(window.nostr);
  } catch (error) {
    throw new Error(`Your extension declined: ${messageOf(error)}`, { cause: error });
  }
}

async function rememberExtension(pubkey: string): Promise<void> {
  await save({ place: 'extension', pubkey });
  switchTo('extension');
}

let connecting: Promise<void> | undefined;

/** Several uploads may wait for one prompt. */
export function connectExtension(): Promise<void> {
  return (connecting ??= ask((extension) => extension.getPublicKey())
    .then(rememberExtension)
    .finally(() => (connecting = undefined)));
}

export async function signWithExtension(
  pubkey: string,
  template: EventTemplate,
): Promise<NostrEvent> {
  const event = await ask((extension) => extension.signEvent(template));
  if (event.pubkey === pubkey) return event;
  await rememberExtension(event.pubkey);
  throw new Error('Your extension has changed to another key. Try again to use that one.');
}
