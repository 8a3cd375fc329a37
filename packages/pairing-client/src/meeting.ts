// The first half of a pairing, which does not depend on who has the secret.
import type { SourceSession, TargetSession } from '@buzz/pairing-core';
import { isRelayUrl, PairingUriError } from '@buzz/pairing-qr';
import type { Driver } from './driver.ts';
import type { Scanning, Showing } from './options.ts';

/** Once one relay is ready, a silent one may hold things up this long. It can still join later. */
const STRAGGLER_MS = 3000;

/** Shows the QR code once the relays, which are connecting, can carry an answer. */
export async function show(
  driver: Driver,
  session: SourceSession,
  { showUri }: Showing,
): Promise<void> {
  await driver.delivery();
  await driver.until(() => driver.pool.isSettled, STRAGGLER_MS);
  driver.pool.publish([]);
  // It runs beside the session, as a dialog's promise may last until the dialog is closed.
  void driver.attempt(() => showUri(session.uri(), session.deadline));
}

/** Answers the QR code, likewise. */
export async function scan(driver: Driver, session: TargetSession): Promise<void> {
  await driver.delivery();
  await driver.offer(session);
}

/** Where the scanner looks for the other device. */
export function relaysToScan(session: TargetSession, { relay }: Scanning): readonly string[] {
  if (relay === undefined) return session.relays;
  if (isRelayUrl(relay)) return [relay];
  session.abort();
  throw new PairingUriError('bad_relay', 'The relay is not a ws:// or wss:// URL with a host.');
}
