import type { VNode } from 'preact';
import { closeDialog, openDialog } from '../ui/dialog.tsx';
import { Notice } from '../ui/notice.tsx';
import { useAction } from '../ui/use-action.ts';
import { saveUnderPassphrase, unlock } from './keyring.ts';

const MIN_LENGTH = 8;

interface FormProps {
  isNew?: boolean;
  action: string;
  onSubmit: (passphrase: string) => Promise<void>;
}

function PassphraseForm({ isNew = false, action, onSubmit }: FormProps): VNode {
  const { isBusy, problem, run } = useAction();
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const inputs = (event.target as HTMLFormElement).querySelectorAll('input');
    const [passphrase = '', repeated = passphrase] = [...inputs].map(({ value }) => value);
    run(() => {
      if (passphrase !== repeated) throw new Error('The two passphrases differ.');
      return onSubmit(passphrase);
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

export function UnlockForm({ ncryptsec, onOpen }: UnlockProps): VNode {
  async function open(passphrase: string): Promise<void> {
    const pubkey = await unlock(ncryptsec, passphrase);
    onOpen?.(pubkey);
  }
  return <PassphraseForm action="Unlock" onSubmit={open} />;
}

export function askForNewPassphrase(secret: Uint8Array): void {
  openDialog(
    'Save under a passphrase',
    <>
      <p>
        This browser will keep the key encrypted (NIP-49), and ask for the passphrase on each visit.
        Use at least {MIN_LENGTH} characters. <strong>Nobody can reset it for you.</strong>
      </p>
      <PassphraseForm
        isNew
        action="Save"
        onSubmit={(passphrase) => saveUnderPassphrase(secret, passphrase).then(closeDialog)}
      />
    </>,
  );
}
