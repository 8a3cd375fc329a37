import { vi } from 'vitest';
import { receiveSecret, sendSecret, type ReceiveOptions, type SendOptions } from '../index.ts';
import { simulatedNetwork } from './network.ts';

export const PAYLOAD = { type: 'nsec', value: 'nsec1-the-users-secret' } as const;
export const RELAY = 'wss://one.example';

export const after =
  <T>(seconds: number, value: T) =>
  () =>
    new Promise<T>((resolve) => setTimeout(resolve, seconds * 1000, value));

export const never = () => new Promise<boolean>(() => {});

interface Scene {
  network?: Parameters<typeof simulatedNetwork>[0];
  source?: Partial<SendOptions>;
  target?: Partial<ReceiveOptions>;
  /** Seconds from when the QR code is shown. */
  scanAfter?: number;
}

/** Plays a pairing out in simulated time. Each result is what the call resolved or rejected with. */
export async function play({ network = { [RELAY]: {} }, source, target, scanAfter = 0 }: Scene) {
  const device = simulatedNetwork(network);
  const [sourceDevice, targetDevice] = [device(), device()];
  const startedAt = Date.now();
  const seconds = () => Math.floor((Date.now() - startedAt) / 1000);
  const observe = (call: Promise<unknown>) => {
    const outcome: { result?: unknown; endedAt?: number } = {};
    const record = (result: unknown) => Object.assign(outcome, { result, endedAt: seconds() });
    call.then(record, record);
    return outcome;
  };

  const stored: unknown[] = [];
  let shownAt: number | undefined;
  let targetOutcome = {};
  const scan = (uri: string) => {
    const options = { uri, confirm: () => true, store: (payload: unknown) => stored.push(payload) };
    targetOutcome = observe(receiveSecret({ ...targetDevice, ...options, ...target }));
  };
  const sourceOutcome = observe(
    sendSecret({
      ...sourceDevice,
      relays: Object.keys(network),
      payload: PAYLOAD,
      confirm: () => true,
      showUri(uri) {
        shownAt = seconds();
        setTimeout(scan, scanAfter * 1000, uri);
      },
      ...source,
    }),
  );
  await vi.advanceTimersByTimeAsync(300_000);

  return {
    source: { ...sourceOutcome, sockets: sourceDevice.sockets },
    target: { ...(targetOutcome as typeof sourceOutcome), sockets: targetDevice.sockets },
    stored,
    shownAt,
  };
}
