import { SourceSession, TargetSession } from '@buzz/pairing-core';
import { Driver } from './driver.ts';
import { abortionError, PairingError } from './errors.ts';
import { relaysToScan, scan, show } from './meeting.ts';
import type { PairingOptions, Scanning, Sending, Showing } from './options.ts';
import { checkSize, isUnusuallyLarge } from './relay-info.ts';
import { resultOf, type Detail, type Result, type SendResult } from './result.ts';

/** The age of an offer from a device that agrees about the time: its jitter, give or take 5 s. */
const USUAL_OFFER_AGE_MS = { min: -5000, max: 35_000 };

/** What `sendSecret` takes. */
export interface SendOptions extends PairingOptions, Showing, Sending {}

/** What `replyWithSecret` takes. */
export interface ReplyOptions extends PairingOptions, Scanning, Sending {}

/** Shows a QR code, and sends a secret to the device that scans it. */
export async function sendSecret<IsDetailed extends boolean = false>(
  options: SendOptions & Detail<IsDetailed>,
): Promise<Result<IsDetailed, SendResult>> {
  const { relays, payload, requireCommit } = options;
  const session = new SourceSession({ relays, payload, commit: true, requireCommit });
  const outcome = await send(session, relays, options, async (driver) => {
    await show(driver, session, options);
    await checkClock(driver, session);
  });
  return resultOf(options, session, outcome);
}

/**
 * Sends a secret to the device whose QR code asks for one. Anyone can make such a code, so
 * `confirm` must say plainly that the secret will leave this device.
 */
export async function replyWithSecret<IsDetailed extends boolean = false>(
  options: ReplyOptions & Detail<IsDetailed>,
): Promise<Result<IsDetailed, SendResult>> {
  const { uri, payload, requireCommit } = options;
  const session = new TargetSession({ uri, payload, commit: true, requireCommit });
  const relays = relaysToScan(session, options);
  const outcome = await send(session, relays, options, (driver) => scan(driver, session));
  return resultOf(options, session, outcome);
}

async function send(
  session: SourceSession | TargetSession,
  relays: readonly string[],
  options: PairingOptions & Sending,
  meet: (driver: Driver) => Promise<void>,
): Promise<SendResult> {
  const driver: Driver = new Driver(session, options, {
    needsRelay: () => true,
    // An abort could take the payload from a user who is offline, and still deciding.
    endsQuietly: () => driver.mayHaveSent && driver.pool.failure !== undefined,
  });
  try {
    await driver.run(async () => {
      driver.connect(relays);
      await excludeSmallRelays(driver, session, relays, options);
      await meet(driver);
      await driver.askUser();
    });
  } catch (error) {
    if (!(error instanceof PairingError) || !driver.mayHaveSent) throw error;
    // The receiver may be storing the secret when its time runs out, or the relays fail.
    if (error.code === 'expired' || error.relay !== undefined) return 'unconfirmed';
    if (error.code !== 'cancelled') throw error;
    throw new PairingError(
      'cancelled',
      'The pairing was cancelled. The secret may already have reached the other device.',
      { cause: error.cause },
    );
  }
  if (session.ending?.result === 'completed') return 'stored';
  if (driver.mayHaveSent) return 'unconfirmed';
  throw driver.pool.problem ?? abortionError({ reason: 'timeout', by: 'self' });
}

/** Gives up each relay that could not carry the payload. */
async function excludeSmallRelays(
  driver: Driver,
  session: SourceSession | TargetSession,
  relays: readonly string[],
  { fetch }: Sending,
): Promise<void> {
  const bytes = session.payloadEventBytes;
  if (!isUnusuallyLarge(bytes)) return;
  const { pool } = driver;
  const lookups = relays.map((url) => checkSize(url, bytes, fetch));
  for (const objection of await driver.live(Promise.all(lookups))) {
    if (objection) pool.exclude(objection);
  }
  if (pool.failure) throw pool.failure;
  driver.apply(session.rehearse());
}

/**
 * A relay has taken the offer's date. If ours is far from it, ask the relay before the user. With
 * a commitment, the nonce asks it.
 */
async function checkClock(driver: Driver, session: SourceSession): Promise<void> {
  const offer = await driver.obtain(() => driver.lastHeard);
  const age = offer.at - offer.createdAt;
  const isUsual = age >= USUAL_OFFER_AGE_MS.min && age <= USUAL_OFFER_AGE_MS.max;
  if (isUsual || session.isCommitted) return;
  driver.apply(session.rehearse());
  await driver.delivery();
  driver.pool.publish([]);
}
