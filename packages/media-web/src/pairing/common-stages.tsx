import type { ComponentChildren, VNode } from 'preact';
import { DeliberateButton } from '../ui/deliberate-button.tsx';
import { closeDialog } from '../ui/dialog.tsx';
import { Notice } from '../ui/notice.tsx';
import { Countdown, Invitation } from './invitation.tsx';
import type { CommonStage } from './use-pairing.ts';

/** A screen reader says the digits one by one, and not as a number. */
function Digits({ code }: { code: string }): VNode {
  const digits = code.split('');
  return (
    <p class="digits" role="img" aria-label={`Code: ${digits.join(' ')}`}>
      {digits.map((digit, place) => (
        <span key={place}>{digit}</span>
      ))}
    </p>
  );
}

export function Trouble({ message }: { message: string | undefined }): VNode | null {
  return message ? <Notice tone="caution">{message}</Notice> : null;
}

interface StageProps {
  stage: CommonStage;
  /** What approving does. */
  stakes: ComponentChildren;
  afterYes: string;
  /** What to choose on the other device, to scan this one's code. */
  counterpart: ComponentChildren;
  onScanInstead: () => void;
  onRestart: () => void;
}

export function CommonStageView({
  stage,
  stakes,
  afterYes,
  counterpart,
  onScanInstead,
  onRestart,
}: StageProps): VNode {
  switch (stage.name) {
    case 'connecting':
      return (
        <p class="waiting" role="status">
          Connecting…
        </p>
      );
    case 'showing':
      return (
        <>
          <Invitation {...stage} counterpart={counterpart} />
          <button class="quiet other-way" onClick={onScanInstead}>
            Scan the other device’s code instead
          </button>
        </>
      );
    case 'comparing':
      return (
        <div key="comparing" class="stack">
          <div class="stack centred" role="alert">
            <h3>Does the other device show these digits?</h3>
            <Digits code={stage.code} />
            <p>{stakes}</p>
          </div>
          {!stage.isCommitted && (
            <Notice tone="caution">
              The other device pairs in an older way, in which someone who can see both screens
              could fake these digits. If it shows no digits, say no.
            </Notice>
          )}
          {stage.expiresAt !== undefined && <Countdown until={stage.expiresAt} />}
          <div class="actions halves">
            <button onClick={() => stage.answer(false)}>No, deny</button>
            <DeliberateButton class="primary" onClick={() => stage.answer(true)}>
              Yes, approve
            </DeliberateButton>
          </div>
        </div>
      );
    case 'approved':
      return (
        <div key="approved" class="stack centred">
          <Digits code={stage.code} />
          <p class="waiting" role="status">
            {afterYes}
          </p>
        </div>
      );
    case 'failed':
      return (
        <div key="failed" class="stack">
          <Notice tone="problem">{stage.message}</Notice>
          <div class="actions">
            <button onClick={closeDialog}>Cancel</button>
            <button class="primary" onClick={onRestart}>
              Start again
            </button>
          </div>
        </div>
      );
  }
}
