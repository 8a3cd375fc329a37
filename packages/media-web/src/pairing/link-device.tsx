import { sendSecret, type SendResult } from '@buzz/pairing-client';
import { renderSvg } from '@buzz/pairing-qr/render';
import { signal } from '@preact/signals';
import { nsecEncode } from 'nostr-tools/nip19';
import { getPublicKey } from 'nostr-tools/pure';
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Npub } from '../keys/npub.tsx';
import { settings } from '../settings.ts';
import { CopyButton } from '../ui/copy-button.tsx';
import { Outcome } from '../ui/dialog.tsx';
import { messageOf } from '../ui/format.ts';
import { Notice } from '../ui/notice.tsx';
import { CommonStageView, Trouble } from './common-stages.tsx';
import { Countdown } from './countdown.tsx';
import { isLocalRelay } from './relay.ts';
import { usePairing } from './use-pairing.ts';

interface Showing {
  name: 'showing';
  uri: string;
  expiresAt: number;
}

type OwnStage = Showing | { name: 'sent'; result: SendResult };

/** How a pairing ended whose dialog was closed after the approval, when the key may have gone. */
export const unseenEnding = signal<string | undefined>(undefined);

function Invitation({ uri, expiresAt }: Showing): VNode {
  return (
    <div class="stack centred">
      <p role="status">
        Scan this on your other device, or paste its text into <strong>Receive a key</strong> or{' '}
        <code>buzz-pair target</code>. Show it to nobody else.
      </p>
      <img
        class="qr"
        src={`data:image/svg+xml,${encodeURIComponent(renderSvg(uri))}`}
        alt="Pairing QR code"
      />
      <Countdown until={expiresAt} />
      <CopyButton text={uri} label="Copy as text" />
      {isLocalRelay(settings.pairRelay) && (
        <p class="muted fine">
          The pair relay is on this computer, where a phone cannot reach it. The operator can name a
          public one in <code>BUZZ_MEDIA_PAIR_RELAY_URL</code>.
        </p>
      )}
    </div>
  );
}

function Sent({ result }: { result: SendResult }): VNode {
  return (
    <Outcome>
      {result === 'stored' ? (
        <Notice tone="good">The other device has your key now.</Notice>
      ) : (
        <Notice tone="caution">Your key was sent, but no word came back. Check the device.</Notice>
      )}
    </Outcome>
  );
}

export function LinkDevice({ secret }: { secret: Uint8Array }): VNode {
  const { stage, trouble, start } = usePairing<OwnStage>({ name: 'connecting' });
  const begin = (): void =>
    start(async (options) => {
      unseenEnding.value = undefined;
      const result = await sendSecret({
        ...options,
        relays: [settings.pairRelay],
        payload: { type: 'nsec', value: nsecEncode(secret) },
        showUri: (uri, expiresAt) => (stage.value = { name: 'showing', uri, expiresAt }),
      }).catch((error: unknown) => {
        if (options.signal?.aborted && stage.value.name === 'approved')
          unseenEnding.value = messageOf(error);
        throw error;
      });
      stage.value = { name: 'sent', result };
    });
  useLayoutEffect(begin, []);

  const now = stage.value;
  if (now.name === 'sent') return <Sent result={now.result} />;
  const stakes = (
    <>
      Approving gives that device your secret key for <Npub pubkey={getPublicKey(secret)} />, and
      that cannot be undone. Approve only if the device is in your own hands.
    </>
  );
  return (
    <>
      {now.name === 'showing' ? (
        <Invitation {...now} />
      ) : (
        <CommonStageView
          stage={now}
          stakes={stakes}
          afterYes="Your key is on its way. Approve on the other device too."
          hasCountdown
          onRestart={begin}
        />
      )}
      <Trouble message={trouble} />
    </>
  );
}
