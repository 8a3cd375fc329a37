import type { PairingOptions, SendOptions } from '@buzz/pairing-client';
import { useSignal, type Signal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { explain, TROUBLES } from './wording.ts';

export interface Question {
  code: string;
  isCommitted: boolean;
  /** Only the device that shows the QR code knows it. */
  expiresAt: number | undefined;
  answer: (isSame: boolean) => void;
}

/** What all roles go through. */
export type CommonStage =
  | { name: 'connecting' }
  | { name: 'showing'; uri: string; expiresAt: number }
  | ({ name: 'comparing' } & Question)
  | { name: 'approved'; code: string }
  | { name: 'failed'; message: string };

export type Options = PairingOptions & Pick<SendOptions, 'showUri'> & { signal: AbortSignal };

export interface Pairing<OwnStage> {
  stage: Signal<CommonStage | OwnStage>;
  /** What is wrong with the connection, while the client keeps trying. */
  trouble: string | undefined;
  start: (play: (options: Options) => Promise<void>) => void;
  stop: (next: CommonStage | OwnStage) => void;
}

/** One pairing at a time, which ends when its dialog closes. */
export function usePairing<OwnStage>(first: CommonStage | OwnStage): Pairing<OwnStage> {
  const stage = useSignal(first);
  const trouble = useSignal<string | undefined>(undefined);
  const running = useRef<AbortController>(null);
  useLayoutEffect(() => () => running.current?.abort(), []);

  const ask = (question: Omit<Question, 'answer'>): Promise<boolean> =>
    new Promise((resolve) => {
      function answer(isSame: boolean): void {
        // A denial is final at once, however long the other device takes to hear of it.
        stage.value = isSame
          ? { name: 'approved', code: question.code }
          : { name: 'failed', message: 'The pairing was denied on this device.' };
        resolve(isSame);
      }
      stage.value = { name: 'comparing', ...question, answer };
    });

  function stop(next: CommonStage | OwnStage): void {
    running.current?.abort();
    stage.value = next;
    trouble.value = undefined;
  }

  function start(play: (options: Options) => Promise<void>): void {
    stop({ name: 'connecting' });
    const { signal } = (running.current = new AbortController());
    const onStatus: PairingOptions['onStatus'] = (status) => {
      if (!signal.aborted) trouble.value = 'problem' in status ? TROUBLES[status.state] : undefined;
    };
    let expiresAt: number | undefined;
    void play({
      WebSocket,
      signal,
      onStatus,
      showUri(uri, until) {
        expiresAt = until;
        stage.value = { name: 'showing', uri, expiresAt };
      },
      confirm: (code, _ended, _until, isCommitted) => ask({ code, isCommitted, expiresAt }),
    })
      .catch((error: unknown) => {
        if (!signal.aborted) stage.value = { name: 'failed', message: explain(error) };
      })
      .then(() => onStatus({ state: 'connected' }));
  }

  return { stage, trouble: trouble.value, start, stop };
}
