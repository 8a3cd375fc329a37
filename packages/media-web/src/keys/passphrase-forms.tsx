import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { closeDialog, openDialog } from '../ui/dialog.tsx';
import { Notice } from '../ui/notice.tsx';
import { useAction } from '../ui/use-action.ts';
import { decrypt, encrypt, keep, saveUnderPassphrase } from './keyring.ts';

const MIN_LENGTH = 8;

interface FormProps {
  isNew?: boolean;
  action: string;
  onSubmit: (passphrase: string, closed: AbortSignal) => Promise<void>;
}

/** Fires when the component goes, as it does when its dialog is closed. */
export function useClosed(): AbortSignal {
  const [controller] = useState(() => new AbortController());
  useLayoutEffect(() => () => controller.abort(), []);
  return controller.signal;
}

export function PassphraseForm({ isNew = false, action, onSubmit }: FormProps): VNode {
  const { isBusy, problem, run } = useAction();
  const closed = useClosed();
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const inputs = (event.target as HTMLFormElement).querySelectorAll('input');
    const [passphrase = '', repeated = passphrase] = [...inputs].map(({ value }) => value);
    run(() => {
      if (passphrase !== repeated) throw new Error('The two passphrases differ.');
      return onSubmit(passphrase, closed);
    });
  }
  const rules = isNew
    ? { autocomplete: 'new-password', minLength: MIN_LENGTH }
    : { autocomplete: 'current-password' };
  return (
    <form class="stack" onSubmit={submit}>
      {['Passphrase', ...(isNew ? ['The same again'] : [])].map((label) => (
        <label key={label}>
          {label}
          <input type="password" required {...rules} />
        </label>
      ))}
      {problem && <Notice tone="problem">{problem}</Notice>}
      <button class="primary" aria-disabled={isBusy}>
        {isBusy ? 'Working…' : action}
      </button>
    </form>
  );
}

interface UnlockProps {
  ncryptsec: string;
  onOpen?: (pubkey: string) => void;
}

/** A key that is new here is kept, under the same passphrase. */
export function UnlockForm({ ncryptsec, onOpen }: UnlockProps): VNode {
  async function open(passphrase: string, closed: AbortSignal): Promise<void> {
    const pubkey = await keep(await decrypt(ncryptsec, passphrase, closed), ncryptsec);
    onOpen?.(pubkey);
  }
  return <PassphraseForm action="Unlock" onSubmit={open} />;
}

export function askForNewPassphrase(secret: Uint8Array): void {
  async function save(passphrase: string, closed: AbortSignal): Promise<void> {
    await saveUnderPassphrase(secret, await encrypt(secret, passphrase, closed));
    if (!closed.aborted) closeDialog();
  }
  openDialog(
    'Save under a passphrase',
    <>
      <p>
        This browser will keep the key encrypted, and ask for the passphrase on each visit. Use at
        least {MIN_LENGTH} characters. <strong>Nobody can reset it for you.</strong>
      </p>
      <PassphraseForm isNew action="Save" onSubmit={save} />
    </>,
  );
}
