import type { VNode } from 'preact';
import { useFocusKeeper } from '../ui/focus.ts';
import { Consent } from './consent.tsx';
import { uploads, type Stage, type Upload } from './queue.ts';
import { UploadRow } from './upload-row.tsx';

function Progress({ upload }: { upload: Upload }): VNode | null {
  const stage = upload.stage.value;
  if (stage.name === 'asking') return null;
  if (stage.name === 'failed') {
    return (
      <UploadRow upload={upload} dismissal="Dismiss">
        <p class="failure">{stage.message}</p>
        {stage.retry && (
          <button class="small" onClick={stage.retry}>
            Try again
          </button>
        )}
      </UploadRow>
    );
  }
  const { doing, fraction } = stage;
  return (
    <UploadRow upload={upload} dismissal="Cancel">
      <p class="muted">
        {doing}
        {fraction === undefined ? '…' : `: ${Math.floor(fraction * 100)}%`}
      </p>
      <progress aria-label={`${doing}: ${upload.file.name}`} value={fraction ?? 0} />
    </UploadRow>
  );
}

export function UploadList(): VNode {
  const section = useFocusKeeper<HTMLElement>();
  const waiting = uploads.value.flatMap((upload): [Upload, Stage & { name: 'asking' }][] =>
    upload.stage.value.name === 'asking' ? [[upload, upload.stage.value]] : [],
  );
  return (
    <section ref={section} class="uploads" aria-label="Uploads under way" tabIndex={-1}>
      {waiting.length > 0 && <Consent waiting={waiting} />}
      {waiting.length < uploads.value.length && (
        <ul class="panel">
          {uploads.value.map((upload) => (
            <Progress key={upload} upload={upload} />
          ))}
        </ul>
      )}
    </section>
  );
}
