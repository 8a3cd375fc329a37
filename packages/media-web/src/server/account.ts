import { BlossomClient, type Standing } from '@buzz/blossom-client';
import { computed, effect, signal, untracked } from '@preact/signals';
import { Listing } from '../files/listing.ts';
import { identity, needIdentity, type Identity } from '../keys/identity.ts';
import { prepareInWorker } from '../uploads/cleaner.ts';
import { isAway, refreshInfo, untilServerAnswers } from './reach.ts';

/** After so long without progress, the server counts as frozen. */
const SILENCE_SECS = 30;

/** One key's dealings with the server. Work that began under a key ends under it. */
export class Account {
  readonly pubkey: string;
  readonly client: BlossomClient;
  readonly files: Listing;
  /** Undefined until the server has said it, and null for a key that is not a member. */
  readonly role = signal<Standing['role'] | undefined>(undefined);

  constructor(first: Identity) {
    const { pubkey } = first;
    const latest = (): Identity => {
      const current = identity.peek();
      return current?.pubkey === pubkey ? current : first;
    };
    this.pubkey = pubkey;
    this.client = new BlossomClient({
      server: new URL('.', location.href),
      signer: { getPublicKey: () => pubkey, signEvent: (template) => latest().sign(template) },
      prepare: prepareInWorker,
      silenceSecs: SILENCE_SECS,
    });
    this.files = new Listing(this.client, pubkey);
  }

  /** Catches up with what was done elsewhere. The listing shows a failure for both requests. */
  async refresh(): Promise<void> {
    await Promise.allSettled([
      this.client.me().then(({ role }) => (this.role.value = role)),
      this.files.refresh(),
    ]);
    // If the server turns out to be away, its return brings another refresh.
    if (this.files.state.peek() === 'failed') void untilServerAnswers();
  }
}

const pubkeyInUse = computed(() => identity.value?.pubkey);

/** Undefined while there is no key, or it is locked. */
export const account = computed(() => {
  const owner = pubkeyInUse.value && identity.peek();
  return owner ? untracked(() => new Account(owner)) : undefined;
});

effect(() => {
  const current = account.value;
  return current?.files.followOtherTabs();
});

effect(() => {
  const current = account.value;
  if (!isAway.value) void untracked(() => current?.refresh());
});

document.addEventListener('visibilitychange', () => {
  if (!document.hidden) void Promise.all([refreshInfo(), account.value?.refresh()]);
});

void untilServerAnswers();

/** Gets a first key if there is none, and waits for a locked one to be opened. */
export async function needAccount(until: AbortSignal, onLocked = (): void => {}): Promise<Account> {
  while (!account.value) await needIdentity(until, onLocked);
  return account.value;
}
