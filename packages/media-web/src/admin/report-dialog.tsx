import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { currentKey } from '../keys/keyring.ts';
import { account, needAccount } from '../server/account.ts';
import { info } from '../server/reach.ts';
import { closeDialog, openDialog, Outcome } from '../ui/dialog.tsx';
import { Form, textOf } from '../ui/form.tsx';
import { Notice } from '../ui/notice.tsx';

/** NIP-56's types. */
export const REPORT_TYPES: Record<string, string> = {
  other: 'Something else',
  illegal: 'Illegal content',
  nudity: 'Nudity',
  profanity: 'Hateful or abusive',
  impersonation: 'Impersonation',
  malware: 'Malware',
  spam: 'Spam',
};

/** The page may reach only the host at which it was opened, and a link may name the server's other. */
function onThisServer(link: string): string {
  const here = new URL('.', location.href).href;
  const base = `${info.value?.baseUrl}/`;
  if (link.startsWith(base)) return here + link.slice(base.length);
  if (link.startsWith(here) || !link.includes('/')) return link;
  throw new Error('That link is not to a file on this server. Report it where it leads.');
}

function Report(): VNode {
  const isSent = useSignal(false);
  async function send(fields: FormData): Promise<void> {
    const link = onThisServer(textOf(fields, 'link'));
    if (currentKey.value && !account.value) throw new Error('Unlock your key first.');
    const { client } = await needAccount(new AbortController().signal);
    await client.report(link, { type: textOf(fields, 'type'), reason: textOf(fields, 'reason') });
    isSent.value = true;
  }
  if (isSent.value) {
    return (
      <Outcome>
        <Notice tone="good">The admins have your report.</Notice>
      </Outcome>
    );
  }
  return (
    <Form action="Send the report" onSubmit={send} onCancel={closeDialog}>
      <p class="muted">The admins of this server see the file, your words and your npub.</p>
      <label>
        Link to the file
        <input name="link" inputMode="url" autocomplete="off" required />
      </label>
      <label>
        What is wrong
        <select name="type">
          {Object.entries(REPORT_TYPES).map(([type, label]) => (
            <option key={type} value={type}>
              {label}
            </option>
          ))}
        </select>
      </label>
      <label>
        Details (optional)
        <input name="reason" class="prose" dir="auto" autocomplete="off" maxLength={1000} />
      </label>
    </Form>
  );
}

export function openReportDialog(): void {
  openDialog('Report a file', <Report />);
}
