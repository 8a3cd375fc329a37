import type { ComponentChildren, VNode } from 'preact';
import { DeliberateButton } from '../ui/deliberate-button.tsx';
import { closeDialog } from '../ui/dialog.tsx';
import { Notice } from '../ui/notice.tsx';
import { Countdown } from './countdown.tsx';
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
  return message ? <Notice tone="caution">{message} Still trying.</Notice> : null;
}

interface StageProps {
  stage: CommonStage;
  /** What approving does. */
  stakes: ComponentChildren;
  afterYes: string;
  /** The target cannot know when the code was made. */
  hasCountdown?: boolean;
  onRestart: () => void;
}

export function CommonStageView({
  stage,
  stakes,
  afterYes,
  hasCountdown,
  onRestart,
}: StageProps): VNode {
  switch (stage.name) {
    case 'connecting':
      return (
        <p class="waiting" role="status">
          Connecting…
        </p>
      );
    case 'comparing':
      return (
        <div key="comparing" class="stack">
          <div class="stack centred" role="alert">
            <h3>Does the other device show these digits?</h3>
            <Digits code={stage.code} />
            <p>{stakes}</p>
          </div>
          {hasCountdown && <Countdown until={stage.expiresAt} />}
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
