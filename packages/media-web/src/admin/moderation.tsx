import type { Admin, Descriptor, Member, Reported, Takedown } from '@buzz/blossom-client';
import type { VNode } from 'preact';
import { factsOf, nameOf, pathOf } from '../files/facts.ts';
import { FullView, Preview } from '../files/preview.tsx';
import { Npub } from '../keys/npub.tsx';
import { attempt } from '../ui/announcer.tsx';
import { closeDialog, openDialog } from '../ui/dialog.tsx';
import { Fetched } from '../ui/fetched.tsx';
import { Form, textOf } from '../ui/form.tsx';
import { formatMoment } from '../ui/format.ts';
import { REPORT_TYPES } from './report-dialog.tsx';

interface Props {
  admin: Admin;
  onChanged: () => void;
}

function look(file: Descriptor): void {
  openDialog(
    nameOf(file),
    <div class="viewer stack">
      <FullView file={file} />
      <p class="muted">
        {factsOf(file)} ·{' '}
        <a href={pathOf(file.url)} download>
          Download
        </a>
      </p>
    </div>,
  );
}

function askToTakeDown({ admin, onChanged }: Props, sha256: string): void {
  async function takeDown(fields: FormData): Promise<void> {
    await admin.takeDown(sha256, { reason: textOf(fields, 'reason') || undefined });
    closeDialog();
    onChanged();
  }
  openDialog(
    'Take this file down?',
    <Form action="Take it down" onSubmit={takeDown} onCancel={closeDialog}>
      <p>
        Nobody in this community can open it or upload it again, and its links stop working. You can
        undo this.
      </p>
      <label>
        Reason (optional)
        <input name="reason" class="prose" dir="auto" autocomplete="off" />
      </label>
    </Form>,
  );
}

function ReportedFile({
  reported,
  members,
  ...props
}: Props & { reported: Reported; members: Member[] }): VNode {
  const { sha256, blob, reports } = reported;
  const dismiss = (): void =>
    attempt(() => props.admin.dismissReports(sha256).then(props.onChanged));
  return (
    <li class="reported">
      {blob ? (
        <button class="opener" aria-label={`Look at ${nameOf(blob)}`} onClick={() => look(blob)}>
          <Preview file={blob} />
        </button>
      ) : (
        <p class="muted">No longer served</p>
      )}
      <div class="stack">
        {reports.map(({ reporter, type = 'other', content, at }) => (
          <div key={`${reporter} ${at}`}>
            <p>
              <strong>{REPORT_TYPES[type] ?? type}</strong> <bdi>{content}</bdi>
            </p>
            <p class="muted">
              <bdi>
                {members.find(({ pubkey }) => pubkey === reporter)?.name || (
                  <Npub pubkey={reporter} />
                )}
              </bdi>{' '}
              · {formatMoment(at)}
            </p>
          </div>
        ))}
        <div class="row">
          {blob && (
            <button class="small" onClick={() => askToTakeDown(props, sha256)}>
              Take down
            </button>
          )}
          <button class="small quiet" onClick={({ detail }) => detail > 1 || dismiss()}>
            Dismiss
          </button>
        </div>
      </div>
    </li>
  );
}

function TakenDown({ admin, onChanged, takedown }: Props & { takedown: Takedown }): VNode {
  const { sha256, reason, at } = takedown;
  const undo = (): void => attempt(() => admin.undoTakedown(sha256).then(onChanged));
  return (
    <li>
      <div>
        <p>
          <code title={sha256}>{sha256.slice(0, 8)}</code> <bdi>{reason}</bdi>
        </p>
        <p class="muted">{formatMoment(at)}</p>
      </div>
      <button class="small" onClick={({ detail }) => detail > 1 || undo()}>
        Undo
      </button>
    </li>
  );
}

export function Moderation({ admin }: { admin: Admin }): VNode {
  return (
    <Fetched from={() => Promise.all([admin.reports(), admin.takedowns(), admin.members()])}>
      {([reports, takedowns, members], reload) => (
        <>
          <ul class="lines">
            {reports.map((reported) => (
              <ReportedFile
                key={reported.sha256}
                admin={admin}
                onChanged={reload}
                reported={reported}
                members={members}
              />
            ))}
            {reports.length === 0 && <li class="muted">No report is waiting.</li>}
          </ul>
          {takedowns.length > 0 && <h3>Taken down</h3>}
          <ul class="lines">
            {takedowns.map((takedown) => (
              <TakenDown
                key={takedown.sha256}
                admin={admin}
                onChanged={reload}
                takedown={takedown}
              />
            ))}
          </ul>
        </>
      )}
    </Fetched>
  );
}
