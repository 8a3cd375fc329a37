import type { VNode } from 'preact';
import { info } from '../server/reach.ts';
import { Icon } from '../ui/icon.tsx';
import { expectFiles } from './cleaner.ts';
import { isDragging, takeChosen } from './intake.ts';

const choose = (id: string) => (): void => {
  expectFiles();
  document.getElementById(id)?.click();
};

export function DropZone(): VNode {
  const what =
    info.value?.policy === 'buzz'
      ? 'Photos and videos'
      : 'Photos, videos, recordings and documents';
  return (
    <section class="drop-zone" data-dragging={isDragging.value} aria-labelledby="drop-title">
      <span class="badge">
        <Icon name="upload" />
      </span>
      <h2 id="drop-title">Drop or paste files and folders</h2>
      <p class="muted">
        {what} lose their location, author and other metadata before they leave this device.
      </p>
      <div class="row">
        <button class="primary" onClick={choose('files')}>
          Choose files
        </button>
        <button onClick={choose('folder')}>Choose a folder</button>
      </div>
      <input id="files" type="file" multiple hidden onChange={takeChosen} />
      <input
        id="folder"
        type="file"
        ref={(input) => input?.setAttribute('webkitdirectory', '')}
        hidden
        onChange={takeChosen}
      />
    </section>
  );
}
