import type { ComponentChildren, VNode } from 'preact';
import { formatSize } from '../ui/format.ts';
import { Icon, IconButton } from '../ui/icon.tsx';
import type { Outcome } from './outcome.ts';
import type { Activity, Upload } from './upload.ts';

const DOING: Record<Activity['stage'], string> = {
  locked: 'Waiting for you to unlock your key',
  cleaning: 'Cleaning on this device',
  hashing: 'Cleaning on this device',
  signing: 'Signing',
  sending: 'Uploading',
  downloading: 'Checking',
  storing: 'Storing',
  converting: 'The server is converting it',
  cancelling: 'Cancelling',
  waiting: 'Waiting for the server',
  retrying: 'Waiting for the server, to try again',
};

interface RowProps {
  upload: Upload;
  action?: VNode | false;
  children: ComponentChildren;
}

export function Row({ upload, action, children }: RowProps): VNode {
  const { name, size } = upload.file;
  return (
    <li class="upload">
      <div>
        <p>
          <bdi class="name">{name}</bdi> <span class="muted">{formatSize(size)}</span>
        </p>
        {children}
      </div>
      {action}
    </li>
  );
}

function Working({ upload }: { upload: Upload }): VNode {
  const activity = upload.activity.value;
  const doing = DOING[activity.stage];
  const fraction = 'fraction' in activity ? activity.fraction : undefined;
  return (
    <>
      <p class="muted">
        {doing}
        {fraction === undefined ? '…' : `: ${Math.floor(fraction * 100)}%`}
      </p>
      {fraction !== undefined && (
        <progress aria-label={`${doing}: ${upload.file.name}`} value={fraction} />
      )}
    </>
  );
}

function Done({ isCleaned, headline, particulars, remarks }: Outcome): VNode {
  return (
    <>
      <p class="outcome" data-cleaned={isCleaned}>
        <strong>
          <Icon name={isCleaned ? 'shield' : 'check'} /> {headline}
        </strong>{' '}
        {particulars}
      </p>
      {remarks.map((remark) => (
        <p key={remark} class="remark">
          <Icon name="eye" /> {remark}
        </p>
      ))}
    </>
  );
}

/** A row keeps its place to the end, so that no other row's button slides under the pointer. */
export function UploadRow({ upload }: { upload: Upload }): VNode {
  const stage = upload.stage.value;
  const action =
    stage.name === 'queued' || stage.name === 'working' ? (
      <IconButton
        icon="close"
        label="Cancel"
        subject={upload.file.name}
        onClick={() => upload.cancel()}
      />
    ) : (
      stage.name === 'failed' &&
      stage.canRetry && (
        <button class="small" onClick={() => upload.start()}>
          Try again
        </button>
      )
    );
  return (
    <Row upload={upload} action={action}>
      {stage.name === 'queued' && <p class="muted">Waiting…</p>}
      {stage.name === 'working' && <Working upload={upload} />}
      {stage.name === 'cancelled' && <p class="muted">Cancelled.</p>}
      {stage.name === 'failed' && <p class="failure">{stage.message}</p>}
      {stage.name === 'done' && <Done {...stage.outcome} />}
    </Row>
  );
}
