import { SourceSession, TargetSession, type Payload } from '@buzz/pairing-core';
import { Driver } from './driver.ts';
import { abortionError, type PairingError } from './errors.ts';
import { relaysToScan, scan, show } from './meeting.ts';
import type { PairingOptions, Receiving, Scanning, Showing } from './options.ts';
import { resultOf, type Detail, type Result } from './result.ts';

/** How long a sender of version 1 listens for `complete`. */
const SENDER_WAIT_MS = 30_000;
/** How long the payload may lag behind sas-confirm. It is less than a source waits to repeat them. */
const PAYLOAD_LAG_MS = 2000;

/** What `receiveSecret` takes. */
export interface ReceiveOptions extends PairingOptions, Scanning, Receiving {}

/** What `requestSecret` takes. */
export interface RequestOptions extends PairingOptions, Showing, Receiving {}

/**
 * Receives a secret from the device whose QR code was scanned. It resolves if, and only if, `store`
 * succeeded. A code that asks for a secret is refused.
 */
export async function receiveSecret<IsDetailed extends boolean = false>(
  options: ReceiveOptions & Detail<IsDetailed>,
): Promise<Result<IsDetailed, void>> {
  const { uri, requireCommit } = options;
  const session = new TargetSession({ uri, commit: true, requireCommit });
  const relays = relaysToScan(session, options);
  await receive(session, options, async (driver) => {
    driver.connect(relays);
    void driver.attempt(() => recoverEarlyPayload(driver, session));
    await scan(driver, session);
  });
  return resultOf<IsDetailed, void>(options, session, undefined);
}

/** Shows a QR code that asks for a secret. It resolves if, and only if, `store` succeeded. */
export async function requestSecret<IsDetailed extends boolean = false>(
  options: RequestOptions & Detail<IsDetailed>,
): Promise<Result<IsDetailed, void>> {
  const { relays, requireCommit } = options;
  const session = new SourceSession({ relays, mode: 'recover', commit: true, requireCommit });
  await receive(session, options, async (driver) => {
    driver.connect(relays);
    await show(driver, session, options);
  });
  return resultOf<IsDetailed, void>(options, session, undefined);
}

async function receive(
  session: SourceSession | TargetSession,
  options: PairingOptions & Receiving,
  meet: (driver: Driver) => Promise<void>,
): Promise<void> {
  const peerLeavesAt = (): number | undefined =>
    session.isCommitted ? undefined : driver.lastHeard && driver.lastHeard.at + SENDER_WAIT_MS;
  const driver: Driver = new Driver(session, options, {
    // In these states the payload may be here already.
    needsRelay: () => !['AwaitingConfirmation', 'PayloadExchanged'].includes(session.state),
    isPastCancelling: () => driver.payload !== undefined,
    peerLeavesAt,
  });
  let storing: Promise<PairingError | undefined> | undefined;

  try {
    await driver.run(async () => {
      await meet(driver);
      await driver.askUser();
      storing = tryToStore(options, await driver.obtain(() => driver.payload));
      const failure = await storing;
      // `complete` wipes the key, which a relay may demand as the sign-in of a new connection.
      const canGoOn = (): boolean =>
        driver.pool.isWorking || Boolean(driver.pool.failure ?? options.signal?.aborted);
      await driver.until(canGoOn, (peerLeavesAt() ?? session.deadline) - Date.now());
      driver.apply(session.complete(failure === undefined));
    });
  } catch (error) {
    // Once storing has begun, its outcome is the truth, whatever became of the session.
    if (!storing) throw error;
  }
  const failure = await storing;
  if (failure) throw failure;
}

/** A payload that overtook a lost sas-confirm was dropped, and comes only to a new subscription. */
async function recoverEarlyPayload(driver: Driver, session: TargetSession): Promise<void> {
  const heardAfterNonce = (): number => driver.messagesHeard - (session.isCommitted ? 1 : 0);
  await driver.until(() => heardAfterNonce() > 0);
  const hasPayload = (): boolean => heardAfterNonce() > 1;
  await driver.until(hasPayload, PAYLOAD_LAG_MS);
  if (!hasPayload()) driver.pool.renewSubscriptions();
}

async function tryToStore(
  { store }: Receiving,
  payload: Payload,
): Promise<PairingError | undefined> {
  try {
    await store(payload);
    return undefined;
  } catch (cause) {
    return abortionError({ reason: 'not_stored', by: 'self' }, cause);
  }
}
