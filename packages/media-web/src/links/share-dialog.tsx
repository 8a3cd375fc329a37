import type { Descriptor, Link } from '@buzz/blossom-client';
import { useSignal } from '@preact/signals';
import pLimit from 'p-limit';
import type { VNode } from 'preact';
import { nameOf } from '../files/facts.ts';
import type { Account } from '../server/account.ts';
import { attempt } from '../ui/announcer.tsx';
import { CopyButton } from '../ui/copy-button.tsx';
import { openDialog } from '../ui/dialog.tsx';
import { Fetched } from '../ui/fetched.tsx';
import { Form, textOf } from '../ui/form.tsx';
import { formatCount, formatMoment } from '../ui/format.ts';
import { IconButton } from '../ui/icon.tsx';
import { LIFETIMES, USUAL_LIFETIME } from './sharing.ts';

const AT_ONCE = 4;

interface LinkListProps {
  owner: Account;
  links: Link[];
  onEnded: (link: Link) => void;
}

function LinkList({ owner, links, onEnded }: LinkListProps): VNode {
  const names = new Map(owner.files.items.value.map((file) => [file.sha256, nameOf(file)]));
  const nameFor = ({ sha256 }: Link): string => names.get(sha256) ?? sha256.slice(0, 8);
  const end = (link: Link): void =>
    attempt(() => owner.client.unshare(link.id).then(() => onEnded(link)));
  return (
    <>
      <ul class="lines">
        {links.map((link) => (
          <li key={link.id}>
            <div>
              <bdi class="name">{nameFor(link)}</bdi>
              <p class="muted">Until {formatMoment(link.until)}</p>
            </div>
            <CopyButton text={link.url} label="Copy" />
            <IconButton
              icon="close"
              label="End the link"
              subject={`to ${nameFor(link)}`}
              onClick={() => end(link)}
            />
          </li>
        ))}
      </ul>
      {links.length > 1 && (
        <div class="actions">
          <CopyButton
            text={links.map((link) => `${nameFor(link)}: ${link.url}`).join('\n')}
            label="Copy all"
          />
        </div>
      )}
    </>
  );
}

function Share({ owner, files }: { owner: Account; files: Descriptor[] }): VNode {
  const made = useSignal<Link[]>([]);
  const isDone = useSignal(false);

  /** After a failure, another try makes only the links that are missing. */
  async function share(fields: FormData): Promise<void> {
    const forSecs = Number(textOf(fields, 'secs'));
    const shared = new Set(made.value.map(({ sha256 }) => sha256));
    const inTurn = pLimit(AT_ONCE);
    const shareOne = async ({ sha256 }: Descriptor): Promise<void> => {
      const link = await owner.client.share(sha256, { forSecs });
      made.value = [...made.value, link];
    };
    const missing = files.filter(({ sha256 }) => !shared.has(sha256));
    await inTurn.map(missing, shareOne).finally(() => inTurn.clearQueue());
    isDone.value = true;
  }

  return (
    <>
      <p class="muted">
        Anyone who has a link can open its file, without a key. You can end a link early, here or
        under “Shared links”.
      </p>
      {!isDone.value && (
        <Form action={files.length === 1 ? 'Make a link' : 'Make links'} onSubmit={share}>
          <label>
            Works for
            <select name="secs">
              {Object.entries(LIFETIMES).map(([label, secs]) => (
                <option key={label} value={secs} selected={label === USUAL_LIFETIME}>
                  {label}
                </option>
              ))}
            </select>
          </label>
        </Form>
      )}
      <LinkList
        owner={owner}
        links={made.value}
        onEnded={(ended) => (made.value = made.value.filter((link) => link !== ended))}
      />
    </>
  );
}

export function openShareDialog(owner: Account, files: Descriptor[]): void {
  const what = files.length === 1 ? 'this file' : formatCount(files.length, 'file');
  openDialog(`Share ${what}`, <Share owner={owner} files={files} />);
}

export function openSharedLinks(owner: Account): void {
  async function load(): Promise<Link[]> {
    const links = await owner.client.links();
    // For the names.
    if (links.some(({ sha256 }) => !owner.files.find(sha256))) void owner.files.loadAll();
    return links;
  }
  openDialog(
    'Shared links',
    <Fetched from={load}>
      {(links, reload) =>
        links.length > 0 ? (
          <LinkList owner={owner} links={links} onEnded={reload} />
        ) : (
          <p class="muted">You have no links that still work. Open a file and choose Share.</p>
        )
      }
    </Fetched>,
  );
}
