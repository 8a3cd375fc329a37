import { render, type VNode } from 'preact';
import { Gallery } from './files/gallery.tsx';
import { KeyCard } from './keys/key-card.tsx';
import { keys } from './keys/keyring.ts';
import { Announcer } from './ui/announcer.tsx';
import { OpenDialog } from './ui/dialog.tsx';
import { DropZone } from './uploads/drop-zone.tsx';
import { uploads } from './uploads/queue.ts';
import { UploadList } from './uploads/upload-list.tsx';

function Page(): VNode {
  return (
    <>
      <header class="masthead">
        <img src="page/icon.svg" alt="" width="32" height="32" draggable={false} />
        <h1>buzz media</h1>
        <p>Share the picture, not where you took it.</p>
        <a href="#key">Your key</a>
      </header>
      <main>
        <DropZone />
        <UploadList />
        <KeyCard />
        <Gallery />
      </main>
      <footer class="muted fine">
        <a href="page/notices.txt" target="_blank">
          Licences
        </a>
      </footer>
      <OpenDialog />
      <Announcer />
    </>
  );
}

addEventListener('beforeunload', (event) => {
  const wouldLoseSomething =
    uploads.value.some(({ stage }) => stage.value.name === 'working') ||
    keys.value.some(({ place }) => place === 'memory');
  if (wouldLoseSomething) event.preventDefault();
});

render(<Page />, document.body);
