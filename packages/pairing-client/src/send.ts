import { SourceSession, type Payload } from '@buzz/pairing-core';
import { Driver, type PairingOptions } from './driver.ts';
import { PairingError } from './errors.ts';
import { checkSize } from './relay-info.ts';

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
  const driver = new Driver(session, options);
  try {
    await driver.run(async () => {
      await driver.pool.connect(options.relays, (url) => checkSize(url, session.payloadEventBytes));
      await driver.live(driver.pool.waitForStragglers());
      // Not awaited, as a dialog's promise may last until the dialog is closed.
      void driver.attempt(() => options.showUri(session.uri(), session.deadline));
      await driver.askUser();
    });
  } catch (error) {
    const payloadEvent = driver.approval?.send.at(-1);
    if (!(payloadEvent && error instanceof PairingError)) throw error;
    // However the relays failed, the user must not be told that a payload on its way was not sent.
    if (error.relay !== undefined && driver.pool.mayHaveCarried(payloadEvent)) return 'unconfirmed';
    if (error.code !== 'cancelled') throw error;
    const message = `${error.message} The secret may already have reached the other device.`;
    throw new PairingError('cancelled', message, { cause: error.cause });
  }
  return session.ending?.result === 'completed' ? 'stored' : 'unconfirmed';
}
