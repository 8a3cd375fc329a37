import { renderSvg } from '@buzz/pairing-qr/render';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { settings } from '../settings.ts';
import { CopyButton } from '../ui/copy-button.tsx';
import { formatDuration } from '../ui/format.ts';
import { isLocalRelay } from './relay.ts';

export function Countdown({ until }: { until: number }): VNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const ticking = setInterval(() => setNow(Date.now()), 250);
    return () => clearInterval(ticking);
  }, []);
  return (
    <p class="countdown" role="timer">
      Expires in <strong>{formatDuration((until - now) / 1000)}</strong>
    </p>
  );
}

interface Props {
  uri: string;
  expiresAt: number;
  /** What to choose on the other device. */
  counterpart: ComponentChildren;
}

export function Invitation({ uri, expiresAt, counterpart }: Props): VNode {
  const [isWebLink, setWebLink] = useState(false);
  // A fragment is not sent to the server.
  const link = `${location.origin}${location.pathname}#${uri}`;
  return (
    <div class="stack centred">
      <p role="status">
        {isWebLink ? (
          'Point the other phone’s camera at this, and open the link.'
        ) : (
          <>Scan this on your other device: there, {counterpart}.</>
        )}{' '}
        Show it to nobody else.
      </p>
      <img
        class="qr"
        src={`data:image/svg+xml,${encodeURIComponent(renderSvg(isWebLink ? link : uri))}`}
        alt="Pairing QR code"
      />
      <Countdown until={expiresAt} />
      <div class="row">
        <CopyButton
          text={isWebLink ? link : uri}
          label={isWebLink ? 'Copy web link' : 'Copy as text'}
        />
        <button class="small" onClick={() => setWebLink(!isWebLink)}>
          {isWebLink ? 'Show it for a Nostr app' : 'Show it for a camera app'}
        </button>
      </div>
      {isLocalRelay(settings.pairRelay) && (
        <p class="muted fine">
          As this server is set up, only this computer can pair with it. Its operator can change
          that with <code>BUZZ_MEDIA_PAIR_RELAY_URL</code>.
        </p>
      )}
    </div>
  );
}
