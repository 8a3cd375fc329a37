import type { ComponentChildren, VNode } from 'preact';
import { formatSize } from '../ui/format.ts';
import { Icon } from '../ui/icon.tsx';
import { dismiss, type Upload } from './queue.ts';

interface RowProps {
  upload: Upload;
  /** What taking it off the list means at this stage. */
  dismissal: string;
  children: ComponentChildren;
}

export function UploadRow({ upload, dismissal, children }: RowProps): VNode {
  const { name, size } = upload.file;
  return (
    <li class="upload">
      <div>
        <p>
          <bdi class="name">{name}</bdi> <span class="muted">{formatSize(size)}</span>
        </p>
        {children}
      </div>
      <button
        class="quiet square"
        aria-label={`${dismissal} ${name}`}
        title={dismissal}
        onClick={() => dismiss(upload)}
      >
        <Icon name="close" />
      </button>
    </li>
  );
}
