import { parsePairingUri } from '@buzz/pairing-qr';

const LOOPBACK_NAME = /^(?:localhost|127\.0\.0\.1|\[::1\])$/;

export const isLocalRelay = (relay: string): boolean => LOOPBACK_NAME.test(new URL(relay).hostname);

function addressOf(relay: string): string {
  const { host, port } = new URL(relay);
  return isLocalRelay(relay) ? `localhost:${port}` : host;
}

/** The page's security policy lets it reach one relay, and a browser would not say why it failed. */
export function checkRelayOf(uri: string, ownRelay: string): void {
  const { relays } = parsePairingUri(uri);
  if (relays.some((relay) => addressOf(relay) === addressOf(ownRelay))) return;
  throw new Error(
    `This code uses the relay ${relays.join(' or ')}, and this page connects only to ${ownRelay}. ` +
      'Start again on the other device with that relay (in buzz-pair, --relay).',
  );
}
