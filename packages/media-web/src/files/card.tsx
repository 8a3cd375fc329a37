import type { Descriptor } from '@buzz/blossom-client';
import type { VNode } from 'preact';
import { linkToCopy } from '../links/sharing.ts';
import type { Account } from '../server/account.ts';
import { CopyButton } from '../ui/copy-button.tsx';
import { IconButton } from '../ui/icon.tsx';
import { askToDelete } from './deleting.tsx';
import { factsOf, nameOf } from './facts.ts';
import { Preview } from './preview.tsx';
import { selectedHashes, toggle } from './selection.ts';
import { openViewer } from './viewer.tsx';

interface CardProps {
  owner: Account;
  file: Descriptor;
  /** Most cards are not drawn, so a screen reader has to be told where it is. */
  position: number;
  /** -1 while the number is not known. */
  total: number;
}

export function Card({ owner, file, position, total }: CardProps): VNode {
  const name = nameOf(file);
  const nameId = `name-${file.sha256}`;
  return (
    <li class="card panel" aria-posinset={position} aria-setsize={total}>
      <label class="pick">
        <input
          type="checkbox"
          aria-label={`Select ${name}`}
          checked={selectedHashes.value.has(file.sha256)}
          onClick={({ shiftKey }) => toggle(file, shiftKey)}
        />
      </label>
      <button class="opener" title={name} onClick={() => openViewer(owner, file)}>
        <Preview file={file} />
        <span id={nameId} class="name" dir="auto">
          {name}
        </span>
      </button>
      <p class="muted">{factsOf(file)}</p>
      <div class="card-actions">
        <CopyButton text={() => linkToCopy(owner, file)} label="Copy link" describedBy={nameId} />
        <IconButton
          icon="trash"
          label="Delete"
          subject={name}
          onClick={() => askToDelete(owner, [file])}
        />
      </div>
    </li>
  );
}
