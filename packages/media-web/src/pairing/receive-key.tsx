import { receiveSecret, requestSecret, type ReceiveOptions } from '@buzz/pairing-client';
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { admit, ArrivalView, type Arrival } from '../keys/arrival.tsx';
import { readPayload } from '../keys/incoming.ts';
import { currentKey } from '../keys/keyring.ts';
import { Npub } from '../keys/npub.tsx';
import { settings } from '../settings.ts';
import { openDialog } from '../ui/dialog.tsx';
import { CommonStageView, Trouble } from './common-stages.tsx';
import { relayFor } from './relay.ts';
import { ScanForm } from './scan-form.tsx';
import { usePairing, type Options } from './use-pairing.ts';

type OwnStage = { name: 'scanning' } | { name: 'arriving'; arrival: Arrival };

function ReceiveKey({ linked }: { linked: string | undefined }): VNode {
  const { stage, trouble, start, stop } = usePairing<OwnStage>({ name: 'scanning' });

  // The sender hears of success only once the key is kept.
  const storing = ({ signal }: Options): Pick<ReceiveOptions, 'store'> => ({
    store: (payload) =>
      admit(
        readPayload(payload),
        (arrival) => (stage.value = { name: 'arriving', arrival }),
        signal,
      ),
  });
  const answer = (uri: string): void =>
    start(async (options) =>
      receiveSecret({
        ...options,
        ...storing(options),
        uri,
        relay: relayFor(uri, settings.pairRelay),
      }),
    );
  const show = (): void =>
    start((options) =>
      requestSecret({ ...options, ...storing(options), relays: [settings.pairRelay] }),
    );
  const scan = (): void => stop({ name: 'scanning' });
  useLayoutEffect(() => {
    if (linked !== undefined) answer(linked);
  }, []);

  const now = stage.value;
  if (now.name === 'arriving') return <ArrivalView arrival={now.arrival} />;
  if (now.name === 'scanning') {
    return (
      <ScanForm purpose="receive" onUri={answer} onShowInstead={show}>
        <p>
          On the device that has the key, choose <strong>Link another device</strong> or run{' '}
          <code>buzz-pair source</code>. Then scan or paste its code.
        </p>
        {currentKey.value && (
          <p class="muted">
            Your present key, <Npub pubkey={currentKey.value.pubkey} />, is not replaced. You choose
            afterwards which to use.
          </p>
        )}
      </ScanForm>
    );
  }
  return (
    <>
      <CommonStageView
        stage={now}
        counterpart={
          <>
            choose <strong>Link another device</strong> and scan instead, or run{' '}
            <code>buzz-pair send</code>
          </>
        }
        stakes="Approving accepts a secret key from that device, and keeps it in this browser. Approve only if the device is your own."
        afterYes="Approve on the other device too."
        onScanInstead={scan}
        onRestart={scan}
      />
      <Trouble message={trouble} />
    </>
  );
}

/** `linked` is a code that came in a web link. */
export function askToReceive(linked?: string): void {
  openDialog('Receive a key', <ReceiveKey key={linked} linked={linked} />);
}
