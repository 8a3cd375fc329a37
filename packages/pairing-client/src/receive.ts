import { TargetSession, type PairingEvent, type Payload } from '@buzz/pairing-core';
import { isRelayUrl, PairingUriError } from '@buzz/pairing-qr';
import { Driver } from './driver.ts';
import { abortionError, PairingError } from './errors.ts';
import type { PairingOptions } from './options.ts';

/** How long a source listens for `complete`. */
const SOURCE_WAIT_MS = 30_000;
/** How long the payload may lag behind sas-confirm. It is less than a source waits to repeat them. */
const PAYLOAD_LAG_MS = 2000;

export interface ReceiveOptions extends PairingOptions {
  /** As scanned or pasted. */
  readonly uri: string;
  /** Used in place of the URI's relays, where this device knows one by another address. */
  readonly relay?: string | undefined;
  /** Called at most once. The source hears of success only after this returns. */
  readonly store: (payload: Payload) => unknown;
}

/** Plays the target. It resolves if, and only if, `store` succeeded. */
export async function receiveSecret(options: ReceiveOptions): Promise<void> {
  const { relay } = options;
  if (relay !== undefined && !isRelayUrl(relay)) {
    throw new PairingUriError('bad_relay', 'The relay is not a ws:// or wss:// URL with a host.');
  }
  const session = new TargetSession({ uri: options.uri });
  let offer: PairingEvent | undefined;
  let hasFoundSource = false;
  const peerLeavesAt = (): number | undefined =>
    driver.lastHeard && driver.lastHeard.at + SOURCE_WAIT_MS;
  const driver: Driver = new Driver(session, options, {
    // In these states the payload may be here already.
    needsRelay: () => !['AwaitingConfirmation', 'PayloadExchanged'].includes(session.state),
    isCommitted: () => driver.payload !== undefined,
    isUnknown: () => !(driver.lastHeard ?? (offer && driver.pool.mayHaveCarried(offer))),
    peerLeavesAt,
    explain: (problem) => (hasFoundSource ? problem : explainAbsentSource(problem)),
  });
  let storing: Promise<PairingError | undefined> | undefined;

  try {
    await driver.run(async () => {
      driver.connect(relay === undefined ? session.relays : [relay]);
      await driver.delivery();
      const offering = session.offer();
      [offer] = offering.send;
      driver.apply(offering);
      void driver.attempt(() => recoverEarlyPayload(driver));
      await driver.delivery();
      hasFoundSource = true;
      await driver.askUser();
      storing = tryToStore(options, await driver.obtain(() => driver.payload));
      const failure = await storing;
      // `complete` wipes the key, which a relay may demand as the sign-in of a new connection.
      const canGoOn = (): boolean =>
        driver.pool.isWorking || Boolean(driver.pool.failure ?? options.signal?.aborted);
      await driver.until(canGoOn, (peerLeavesAt() ?? 0) - Date.now());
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
async function recoverEarlyPayload(driver: Driver): Promise<void> {
  await driver.until(() => driver.messagesHeard > 0);
  const hasPayload = (): boolean => driver.messagesHeard > 1;
  await driver.until(hasPayload, PAYLOAD_LAG_MS);
  if (!hasPayload()) driver.pool.renewSubscriptions();
}

async function tryToStore(
  { store }: ReceiveOptions,
  payload: Payload,
): Promise<PairingError | undefined> {
  try {
    await store(payload);
    return undefined;
  } catch (cause) {
    return abortionError({ reason: 'not_stored', by: 'self' }, cause);
  }
}

/** A source listens from before its QR code is shown until its session ends, outages aside. */
function explainAbsentSource(problem: PairingError): PairingError {
  if (problem.code !== 'peer_gone') return problem;
  return new PairingError(
    'expired',
    `No device is waiting on the relay ${problem.relay}. The pairing code has expired or was ` +
      'already used, unless that device is offline.',
    { relay: problem.relay, cause: problem },
  );
}
