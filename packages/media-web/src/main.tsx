import { computed, signal } from '@preact/signals';
import { render, type VNode } from 'preact';
import { AdminView } from './admin/admin-view.tsx';
import { openReportDialog } from './admin/report-dialog.tsx';
import { Gallery } from './files/gallery.tsx';
import { KeyCard } from './keys/key-card.tsx';
import { account } from './server/account.ts';
import { Welcome } from './server/welcome.tsx';
import { Messages } from './ui/announcer.tsx';
import { isDialogOpen, OpenDialog } from './ui/dialog.tsx';
import { UploadList } from './uploads/upload-list.tsx';

const fragment = signal(location.hash);
addEventListener('hashchange', () => (fragment.value = location.hash));

const isAdmin = computed(() => account.value?.role.value === 'admin');
const isInAdminView = computed(() => isAdmin.value && fragment.value === '#admin');

function Masthead(): VNode {
  return (
    <header class="masthead">
      <img src="page/icon.svg" alt="" width="32" height="32" draggable={false} />
      <h1>buzz media</h1>
      <p>Share the picture, not where you took it.</p>
      <nav>
        {isAdmin.value && (
          <>
            <a href="#" aria-current={isInAdminView.value ? undefined : 'page'}>
              Files
            </a>
            <a href="#admin" aria-current={isInAdminView.value ? 'page' : undefined}>
              Admin
            </a>
          </>
        )}
        {!isInAdminView.value && <a href="#key">Your key</a>}
        <button class="small quiet" onClick={openReportDialog}>
          Report a file
        </button>
      </nav>
    </header>
  );
}

function Main(): VNode {
  const owner = account.value;
  if (owner && isInAdminView.value) {
    return (
      <main class="admin">
        <AdminView key={owner} admin={owner.client.admin} />
        <UploadList />
      </main>
    );
  }
  return (
    <main class="files">
      <Welcome />
      <UploadList />
      <KeyCard />
      <Gallery />
    </main>
  );
}

function Page(): VNode {
  return (
    <>
      <Masthead />
      <Main />
      <footer class="muted fine">
        <a href="page/notices.txt" target="_blank">
          Licences
        </a>
      </footer>
      <OpenDialog />
      {!isDialogOpen() && <Messages />}
    </>
  );
}

render(<Page />, document.body);
