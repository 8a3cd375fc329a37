import { PairingError, type PairingOptions } from '@buzz/pairing-client';
import { useSignal, type Signal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { messageOf } from '../ui/format.ts';

/** What both roles go through. */
export type CommonStage =
  | { name: 'connecting' }
  | { name: 'comparing'; code: string; expiresAt: number; answer: (isSame: boolean) => void }
  | { name: 'approved'; code: string }
  | { name: 'failed'; message: string };

export interface Pairing<OwnStage> {
  stage: Signal<CommonStage | OwnStage>;
  /** What is wrong with the connection, while the client keeps trying. */
  trouble: string | undefined;
  start: (play: (options: PairingOptions) => Promise<void>) => void;
}

function reasonFor(error: unknown): string {
  const isOwnRefusal = error instanceof PairingError && error.code === 'not_stored';
  return messageOf((isOwnRefusal && error.cause) || error);
}

/** One pairing at a time, which ends when its dialog closes. */
export function usePairing<OwnStage>(first: CommonStage | OwnStage): Pairing<OwnStage> {
  const stage = useSignal(first);
  const trouble = useSignal<string | undefined>(undefined);
  const running = useRef<AbortController>(null);
  useLayoutEffect(() => () => running.current?.abort(), []);

  const confirm: PairingOptions['confirm'] = (code, _signal, expiresAt) =>
    new Promise((resolve) => {
      function answer(isSame: boolean): void {
        // A denial is final at once, however long the other device takes to hear of it.
        stage.value = isSame
          ? { name: 'approved', code }
          : { name: 'failed', message: 'The pairing was denied on this device.' };
        resolve(isSame);
      }
      stage.value = { name: 'comparing', code, expiresAt, answer };
    });

  function start(play: (options: PairingOptions) => Promise<void>): void {
    running.current?.abort();
    const { signal } = (running.current = new AbortController());
    stage.value = { name: 'connecting' };
    trouble.value = undefined;
    const onStatus: PairingOptions['onStatus'] = (status) => {
      if (!signal.aborted) trouble.value = 'problem' in status ? status.problem.message : undefined;
    };
    void play({ WebSocket, signal, confirm, onStatus })
      .catch((error: unknown) => {
        if (!signal.aborted) stage.value = { name: 'failed', message: reasonFor(error) };
      })
      .then(() => onStatus({ state: 'connected' }));
  }

  return { stage, trouble: trouble.value, start };
}
