import { SourceSession, type Payload } from '@buzz/pairing-core';
import { Driver } from './driver.ts';
import { abortionError, PairingError } from './errors.ts';
import type { PairingOptions } from './options.ts';
import { checkSize, isUnusuallyLarge } from './relay-info.ts';

/** Once one relay is ready, a silent one may hold things up this long. It can still join later. */
const STRAGGLER_MS = 3000;
/** The age of an offer from a device that agrees about the time: its jitter, give or take 5 s. */
const USUAL_OFFER_AGE_MS = { min: -5000, max: 35_000 };

export interface SendOptions extends PairingOptions {
  readonly relays: readonly string[];
  readonly payload: Payload;
  /** Show this as a QR code. `expiresAt` is in milliseconds since 1970. */
  readonly showUri: (uri: string, expiresAt: number) => unknown;
}

/** `unconfirmed` means that no word came back: ask the user to check the other device. */
export type SendResult = 'stored' | 'unconfirmed';

/** Plays the source. */
export async function sendSecret(options: SendOptions): Promise<SendResult> {
  const session = new SourceSession({ relays: options.relays, payload: options.payload });
  // Once the payload may be on its way, an abort could take it from a user who is still deciding.
  const driver: Driver = new Driver(session, options, { needsRelay: () => !mayHaveSent(driver) });
  try {
    await driver.run(async () => {
      await prepareRelays(driver, session, options.relays);
      // Not awaited, as a dialog's promise may last until the dialog is closed.
      void driver.attempt(() => options.showUri(session.uri(), session.deadline));
      await checkClock(driver, session);
      await driver.askUser();
    });
  } catch (error) {
    if (!(error instanceof PairingError) || !mayHaveSent(driver)) throw error;
    // The target's time can run out while it is storing the secret.
    if (error.code === 'expired') return 'unconfirmed';
    if (error.code !== 'cancelled') throw error;
    const message = `${error.message} The secret may already have reached the other device.`;
    throw new PairingError('cancelled', message, { cause: error.cause });
  }
  if (session.ending?.result === 'completed') return 'stored';
  if (mayHaveSent(driver)) return 'unconfirmed';
  throw driver.pool.problem ?? abortionError({ reason: 'timeout', by: 'self' });
}

function mayHaveSent({ approval, pool }: Driver): boolean {
  const payloadEvent = approval?.send.at(-1);
  return payloadEvent !== undefined && pool.mayHaveCarried(payloadEvent);
}

/** Subscribes, and gives up each relay that could not carry the payload. */
async function prepareRelays(
  driver: Driver,
  session: SourceSession,
  relays: readonly string[],
): Promise<void> {
  const { pool } = driver;
  const bytes = session.payloadEventBytes;
  driver.connect(relays);
  if (isUnusuallyLarge(bytes)) {
    const objections = await driver.live(Promise.all(relays.map((url) => checkSize(url, bytes))));
    for (const objection of objections) if (objection) pool.exclude(objection);
    if (pool.failure) throw pool.failure;
    driver.apply(session.rehearse());
  }
  await driver.delivery();
  await driver.until(() => pool.isSettled, STRAGGLER_MS);
  pool.publish([]);
}

/** A relay has taken the offer's date. If ours is far from it, ask the relay before the user. */
async function checkClock(driver: Driver, session: SourceSession): Promise<void> {
  const offer = await driver.obtain(() => driver.lastHeard);
  const age = offer.at - offer.createdAt;
  if (age >= USUAL_OFFER_AGE_MS.min && age <= USUAL_OFFER_AGE_MS.max) return;
  driver.apply(session.rehearse());
  await driver.delivery();
  driver.pool.publish([]);
}
