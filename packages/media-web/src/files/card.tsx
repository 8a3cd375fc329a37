import type { VNode } from 'preact';
import { pathOf, readPrivately } from '../blossom/api.ts';
import type { Identity } from '../keys/identity.ts';
import { settings } from '../settings.ts';
import { announce } from '../ui/announcer.tsx';
import { CopyButton } from '../ui/copy-button.tsx';
import { openDialog, Question } from '../ui/dialog.tsx';
import { formatDate, formatDuration, formatSize } from '../ui/format.ts';
import { Icon } from '../ui/icon.tsx';
import { Notice } from '../ui/notice.tsx';
import { saveAs } from '../ui/save.ts';
import { useAction } from '../ui/use-action.ts';
import { deleteItem, type Item } from './listing.ts';
import { describeOrigin, type Origin } from './origin.ts';
import { Preview } from './preview.tsx';

function Cleaning({ origin }: { origin: Origin }): VNode {
  const [headline, particulars] = describeOrigin(origin);
  const isCleaned = origin.cleanedBy !== 'nobody';
  return (
    <p class="cleaning" data-cleaned={isCleaned}>
      <strong>
        <Icon name={isCleaned ? 'shield' : 'file'} />
        {headline}
      </strong>{' '}
      {particulars}
    </p>
  );
}

function factsOf({ size, dim, duration, uploaded }: Item): string {
  const extent = duration === undefined ? dim?.replace('x', '×') : formatDuration(duration);
  return [formatSize(size), extent, formatDate(uploaded)].filter(Boolean).join(' · ');
}

export function Card({ item, owner }: { item: Item; owner: Identity }): VNode {
  const { isBusy, problem, run } = useAction();
  const path = pathOf(item.url);
  const name = item.origin?.name ?? path.replace(/^(.{8})[^.]*/, '$1');
  const nameId = `name-${item.sha256}`;

  const download = (): void => run(async () => saveAs(path, await readPrivately(owner, path)));
  const erase = (): void =>
    run(() => deleteItem(owner, item).then(() => announce(`${name} is deleted.`)));
  const askToDelete = (): void =>
    openDialog(
      'Delete this file?',
      <Question action="Delete" onAgree={erase}>
        <p>
          The link to <bdi class="name">{name}</bdi> stops working, unless someone else has uploaded
          the same file.
        </p>
      </Question>,
    );

  return (
    <li class="card panel" aria-busy={isBusy}>
      <Preview item={item} owner={owner} />
      <div class="details">
        <h3 id={nameId} class="name" title={name} dir="auto">
          {settings.hasPrivateReads ? (
            name
          ) : (
            <a href={item.url} target="_blank" rel="noreferrer">
              {name}
            </a>
          )}
        </h3>
        <p class="muted">{factsOf(item)}</p>
        {item.origin && <Cleaning origin={item.origin} />}
        {problem && <Notice tone="problem">{problem}</Notice>}
        <div class="row">
          <CopyButton text={item.url} label="Copy link" describedBy={nameId} />
          {settings.hasPrivateReads && (
            <button
              class="small quiet square"
              aria-label={`Download ${name}`}
              title="Download"
              onClick={download}
            >
              <Icon name="download" />
            </button>
          )}
          <button
            class="small quiet square"
            aria-label={`Delete ${name}`}
            title="Delete"
            onClick={askToDelete}
          >
            <Icon name="trash" />
          </button>
        </div>
      </div>
    </li>
  );
}
