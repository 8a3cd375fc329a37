import { TargetSession, type Payload } from '@buzz/pairing-core';
import { isRelayUrl, PairingUriError } from '@buzz/pairing-qr';
import { Driver, type PairingOptions } from './driver.ts';
import { abortionError, PairingError } from './errors.ts';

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
  const driver = new Driver(session, options);
  let storing: Promise<PairingError | undefined> | undefined;

  try {
    await driver.run(async () => {
      await driver.pool.connect(relay === undefined ? session.relays : [relay]);
      await driver.perform(session.offer()).catch(explainAbsentSource);
      await driver.askUser();
      storing = tryToStore(options, await driver.until(() => driver.payload));
      const failure = await storing;
      await driver.perform(session.complete(failure === undefined));
    });
  } catch (error) {
    // Once storing has begun, its outcome is the truth, whatever became of the session.
    if (!storing) throw error;
  }
  const failure = await storing;
  if (failure) throw failure;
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

/** A source listens from before its QR code is shown until its session ends. */
function explainAbsentSource(error: unknown): never {
  if (!(error instanceof PairingError && error.code === 'peer_gone')) throw error;
  throw new PairingError(
    'expired',
    `No device is waiting on the relay ${error.relay}, so the pairing code has expired or was ` +
      'already used. Start again with a new one.',
    { relay: error.relay, cause: error },
  );
}
