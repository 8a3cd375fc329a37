import { npubEncode, nsecEncode } from 'nostr-tools/nip19';
import { closeDialog, openDialog } from '../ui/dialog.tsx';
import { encrypt, type Key } from './keyring.ts';
import { PassphraseForm } from './passphrase-forms.tsx';

const KEPT_MS = 60_000;

function saveAs(name: string, content: BlobPart): void {
  // A blob's URL has this page's origin, so it must never be shown as a document.
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/** A key that has a passphrase is downloaded under that one. For any other, one is offered. */
export function downloadBackup({ pubkey, secret, ncryptsec }: Key): void {
  const download = (text: string): void =>
    saveAs(`${npubEncode(pubkey).slice(0, 11)}.key`, `${text}\n`);
  if (ncryptsec) return download(ncryptsec);
  if (!secret) return;
  function finish(text: string): void {
    download(text);
    closeDialog();
  }
  openDialog(
    'Download a backup',
    <>
      <p>
        Choose a passphrase for the file. You will need it for <strong>Import a key</strong>, and
        nobody can reset it for you.
      </p>
      <PassphraseForm
        isNew
        action="Download"
        onSubmit={(passphrase, closed) => encrypt(secret, passphrase, closed).then(finish)}
      />
      <p class="muted fine">Without a passphrase, anyone who gets the file has your key.</p>
      <button onClick={() => finish(nsecEncode(secret))}>Download without a passphrase</button>
    </>,
  );
}
