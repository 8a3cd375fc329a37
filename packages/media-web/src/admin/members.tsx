import type { Admin, Member, Role, Usage } from '@buzz/blossom-client';
import { decode, npubEncode } from 'nostr-tools/nip19';
import type { VNode } from 'preact';
import { Npub } from '../keys/npub.tsx';
import { account } from '../server/account.ts';
import { attempt, tell } from '../ui/announcer.tsx';
import { openDialog, Question } from '../ui/dialog.tsx';
import { Fetched } from '../ui/fetched.tsx';
import { Form, textOf } from '../ui/form.tsx';
import { formatCount, formatSize } from '../ui/format.ts';
import { IconButton } from '../ui/icon.tsx';

const ROLES: Record<Role, string> = { member: 'Member', reader: 'Reader', admin: 'Admin' };

const roleOptions = Object.entries(ROLES).map(([role, label]) => (
  <option key={role} value={role}>
    {label}
  </option>
));

/** It is found also in a visitor's whole request. Hex is not taken, as a secret key looks the same. */
function pubkeyIn(text: string): string {
  try {
    const { type, data } = decode(/npub1[a-z\d]+/i.exec(text)?.[0].toLowerCase() ?? '');
    if (type === 'npub') return data;
  } catch {
    // The same error follows.
  }
  throw new Error('That is not an npub. One starts with “npub1”, and has 63 letters and digits.');
}

interface Props {
  admin: Admin;
  onChanged: () => void;
}

function AddMember({ admin, onChanged }: Props): VNode {
  async function add(fields: FormData): Promise<void> {
    const [name, role] = [textOf(fields, 'name') || undefined, textOf(fields, 'role') as Role];
    await admin.addMember(pubkeyIn(textOf(fields, 'npub')), { name, role });
    onChanged();
  }
  return (
    <Form action="Add member" onSubmit={add}>
      <div class="fields">
        <label>
          Their npub
          <input name="npub" autocomplete="off" spellcheck={false} required />
        </label>
        <label>
          Name
          <input name="name" class="prose" dir="auto" autocomplete="off" />
        </label>
        <label>
          Role
          <select name="role">{roleOptions}</select>
        </label>
      </div>
    </Form>
  );
}

function MemberRow({ admin, member, onChanged }: Props & { member: Member }): VNode {
  const { pubkey, name, role, source } = member;
  // One slip would lock the last admin out.
  const isMe = pubkey === account.value?.pubkey;
  const who = name || npubEncode(pubkey);
  const change = (work: () => Promise<void>, said: string): void =>
    attempt(() =>
      work()
        .then(() => tell(said))
        .finally(onChanged),
    );
  const setRole = (next: Role): void =>
    change(() => admin.addMember(pubkey, { name, role: next }), `${who} now has the role ${next}.`);
  const askToRemove = (): void =>
    openDialog(
      'Remove this member?',
      <Question
        action="Remove"
        refusal="Keep them"
        onAgree={() => change(() => admin.removeMember(pubkey), `Removed ${who}.`)}
      >
        <p>
          <bdi class="name">{who}</bdi> and their agents lose access, and the links that they shared
          stop working. Their files stay, and they can still list and delete those.
        </p>
      </Question>,
    );
  return (
    <li>
      <Person pubkey={pubkey} name={name} />
      {source === 'settings' || isMe ? (
        <p class="muted">
          {ROLES[role]} {isMe ? '(you)' : '(by the server’s settings)'}
        </p>
      ) : (
        <>
          <select
            aria-label={`Role of ${who}`}
            value={role}
            onChange={({ currentTarget }) => setRole(currentTarget.value as Role)}
          >
            {roleOptions}
          </select>
          <IconButton icon="trash" label="Remove" subject={who} onClick={askToRemove} />
        </>
      )}
    </li>
  );
}

function Person({ pubkey, name }: Pick<Usage, 'pubkey' | 'name'>): VNode {
  return (
    <div>
      {name && (
        <p>
          <bdi class="name">{name}</bdi>
        </p>
      )}
      <Npub pubkey={pubkey} />
    </div>
  );
}

export function Members({ admin }: { admin: Admin }): VNode {
  return (
    <Fetched from={() => admin.members()}>
      {(members, reload) => (
        <>
          <ul class="lines">
            {members.map((member) => (
              <MemberRow key={member.pubkey} admin={admin} member={member} onChanged={reload} />
            ))}
          </ul>
          <AddMember admin={admin} onChanged={reload} />
        </>
      )}
    </Fetched>
  );
}

export function UsageByPerson({ admin }: { admin: Admin }): VNode {
  return (
    <Fetched from={() => admin.usage()}>
      {(people) => (
        <ul class="lines">
          {people.map(({ pubkey, name, files, bytes }) => (
            <li key={pubkey}>
              <Person pubkey={pubkey} name={name} />
              <p>
                {formatCount(files, 'file')} · {formatSize(bytes)}
              </p>
            </li>
          ))}
          {people.length === 0 && <li class="muted">Nobody has uploaded anything.</li>}
        </ul>
      )}
    </Fetched>
  );
}
