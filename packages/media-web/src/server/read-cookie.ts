// An <img>, a <video> or a download cannot send a header, so their read token goes in a cookie.
import { computed, effect, signal } from '@preact/signals';
import { account, type Account } from './account.ts';
import { hasPrivateReads, info } from './reach.ts';

/** The client signs anew only when its token grows old. */
const RENEW_EVERY_MS = 60_000;

const cookieOwner = signal<Account | undefined>(undefined);

/** Whether the browser's own requests for files would be answered now. */
export const canRead = computed(
  () => info.value !== undefined && (!hasPrivateReads.value || cookieOwner.value !== undefined),
);

function writeCookie(token: string, secs: number): void {
  const { pathname, protocol } = new URL('.', location.href);
  const secure = protocol === 'https:' ? '; Secure' : '';
  document.cookie = `nostr_get=${token}; Max-Age=${secs}; Path=${pathname}; SameSite=Strict${secure}`;
}

export async function allowReads(owner: Account): Promise<void> {
  const { token, expiresInSecs } = await owner.client.readToken();
  if (owner !== account.value) return;
  writeCookie(token, Math.floor(expiresInSecs));
  cookieOwner.value = owner;
}

// Tabs share the cookie, and may use different keys: it belongs to the tab that was last used.
effect(() => {
  const owner = account.value;
  if (cookieOwner.peek() && cookieOwner.peek() !== owner) {
    writeCookie('', 0);
    cookieOwner.value = undefined;
  }
  if (!owner || !hasPrivateReads.value) return undefined;
  // If the signer declines, the blurred pictures stay, and it is not asked again by a timer.
  const renew = (): void => void allowReads(owner).catch(() => left.abort());
  const left = new AbortController();
  const renewIfSeen = (): void => (document.hidden || left.signal.aborted ? undefined : renew());
  const timer = setInterval(renewIfSeen, RENEW_EVERY_MS);
  addEventListener('focus', renew, { signal: left.signal });
  document.addEventListener('visibilitychange', renewIfSeen, { signal: left.signal });
  queueMicrotask(renew);
  return () => {
    left.abort();
    clearInterval(timer);
  };
});
