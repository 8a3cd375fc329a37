import type { VNode } from 'preact';
import { currentKey } from '../keys/keyring.ts';
import { openSharedLinks, openShareDialog } from '../links/share-dialog.tsx';
import { USUAL_LIFETIME } from '../links/sharing.ts';
import { account, type Account } from '../server/account.ts';
import { hasPrivateReads } from '../server/reach.ts';
import { Failure } from '../ui/fetched.tsx';
import { useFocusKeeper } from '../ui/focus.ts';
import { formatCount } from '../ui/format.ts';
import { Icon, IconButton } from '../ui/icon.tsx';
import { Card } from './card.tsx';
import { askToDelete, leftToDelete } from './deleting.tsx';
import { Grid } from './grid.tsx';
import { found, query, select, selected } from './selection.ts';

const NOTHING_YET = 'What you upload appears here.';

function SearchBar({ owner }: { owner: Account }): VNode {
  return (
    <div class="search-bar">
      <input
        type="search"
        class="prose"
        aria-label="Search by name"
        placeholder="Search by name"
        dir="auto"
        value={query}
        onInput={({ currentTarget }) => (query.value = currentTarget.value)}
      />
      <button class="small" onClick={() => openSharedLinks(owner)}>
        <Icon name="link" />
        Shared links
      </button>
    </div>
  );
}

function SelectionBar({ owner }: { owner: Account }): VNode | null {
  const files = selected.value;
  if (leftToDelete.value > 1)
    return <p class="selection-bar panel waiting">Deleting: {leftToDelete.value} to go</p>;
  if (files.length === 0) return null;
  const selectAll = (): void => void owner.files.loadAll().then(() => select(found.value));
  return (
    <div class="selection-bar panel" role="group" aria-label="Selected files">
      <IconButton icon="close" label="Select none" onClick={() => select([])} />
      <strong role="status">{files.length.toLocaleString('en')} selected</strong>
      <span class="row last">
        <button class="small quiet" onClick={selectAll}>
          Select all
        </button>
        <button class="small" onClick={() => openShareDialog(owner, files)}>
          Share
        </button>
        <button class="small" onClick={() => askToDelete(owner, files)}>
          Delete
        </button>
      </span>
    </div>
  );
}

function Files({ owner }: { owner: Account }): VNode {
  const { files } = owner;
  const [shown, state] = [found.value, files.state.value];
  const total = state === 'complete' ? shown.length : -1;
  const loadMore = (): void => void files.loadMore();
  return (
    <>
      {(files.items.value.length > 0 || query.value) && <SearchBar owner={owner} />}
      {shown.length > 0 && (
        <Grid
          items={shown}
          draw={(file, index) => (
            <Card key={file.sha256} owner={owner} file={file} position={index + 1} total={total} />
          )}
          onNearEnd={() => files.state.peek() === 'partial' && loadMore()}
        />
      )}
      {shown.length === 0 && state === 'complete' && (
        <p class="empty muted">{query.value ? 'No file has such a name.' : NOTHING_YET}</p>
      )}
      {state === 'partial' && shown.length === 0 && !query.value && (
        <button onClick={loadMore}>Show older files</button>
      )}
      {state === 'loading' && <p class="waiting">Loading…</p>}
      {state === 'failed' && <Failure error={files.error} onRetry={loadMore} />}
      <SelectionBar owner={owner} />
    </>
  );
}

function Tally({ owner }: { owner: Account }): VNode {
  const count = formatCount(found.value.length, 'file');
  const isComplete = owner.files.state.value === 'complete';
  return (
    <span class="muted" role={query.value ? 'status' : undefined}>
      {found.value.length > 0 && (isComplete ? count : `The newest ${count}`)}
    </span>
  );
}

export function Gallery(): VNode {
  const section = useFocusKeeper<HTMLElement>();
  const owner = account.value;
  return (
    <section ref={section} class="gallery stack" aria-labelledby="files-title" tabIndex={-1}>
      <div class="spread">
        <div class="row">
          <h2 id="files-title">Your files</h2>
          {owner && <Tally owner={owner} />}
        </div>
        <p class="muted">
          {hasPrivateReads.value
            ? `Files are for members. A link that you copy opens for anyone, for ${USUAL_LIFETIME}.`
            : 'Anyone who has a link can open it.'}
        </p>
      </div>
      {owner ? (
        <Files owner={owner} />
      ) : (
        <p class="empty muted">
          {currentKey.value ? 'Unlock your key to see its files.' : NOTHING_YET}
        </p>
      )}
    </section>
  );
}
