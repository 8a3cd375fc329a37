import { isRelayUrl, parsePairingUri } from '@buzz/pairing-qr';

const LOOPBACK_NAME = /^(?:localhost|127\.0\.0\.1|\[::1\])$/;

export const isLocalRelay = (relay: string): boolean => LOOPBACK_NAME.test(new URL(relay).hostname);

function addressOf(relay: string): string {
  const { host, port } = new URL(relay);
  return isLocalRelay(relay) ? `localhost:${port}` : host;
}

/** The page's security policy lets it reach its own relay, and any over TLS. */
export const isReachable = (relay: string, ownRelay: string): boolean =>
  isRelayUrl(relay) &&
  (/^wss:/i.test(relay) || relay.replace(/\/$/, '') === ownRelay.replace(/\/$/, ''));

/** Where to answer a code. Undefined means wherever the code says. Throws `PairingUriError` too. */
export function relayFor(uri: string, ownRelay: string): string | undefined {
  const { relays } = parsePairingUri(uri);
  if (relays.some((relay) => addressOf(relay) === addressOf(ownRelay))) return ownRelay;
  const reachable = relays.filter((relay) => isReachable(relay, ownRelay));
  if (reachable.length > 0) return reachable.length === relays.length ? undefined : reachable[0];
  // A browser would not say why the connection failed.
  throw new Error(
    `This page cannot reach the address in that code, ${relays.join(' or ')}. ` +
      `Show the code on this device instead, or give buzz-pair the option --relay ${ownRelay}.`,
  );
}
