import { vi } from 'vitest';
import { receiveSecret, sendSecret, type ReceiveOptions, type SendOptions } from '../src/index.ts';
import { simulatedNetwork, type RelayBehaviour, type Tap } from './network.ts';

export const PAYLOAD = { type: 'nsec', value: 'nsec1-the-users-secret' } as const;
export const RELAY = 'wss://one.example';

export const after =
  <T>(seconds: number, value: T) =>
  () =>
    new Promise<T>((resolve) => setTimeout(resolve, seconds * 1000, value));

export const never = () => new Promise<boolean>(() => {});

export const OTHER = 'wss://two.example';
/** No network has it, so connections to it hang. */
export const SILENT = 'wss://silent.example';

export type Side = 'source' | 'target';
type Device = ReturnType<ReturnType<typeof simulatedNetwork>>;

export interface Scene {
  network?: Record<string, RelayBehaviour>;
  /** Sees every frame of either device. */
  tap?: (side: Side, devices: Record<Side, Device>, ...frame: Parameters<Tap>) => unknown;
  source?: Partial<SendOptions>;
  target?: Partial<ReceiveOptions>;
  /** Seconds from when the QR code is shown. */
  scanAfter?: number;
}

/** Plays a pairing out in simulated time. Each result is what the call resolved or rejected with. */
export async function play(scene: Scene) {
  const { network = { [RELAY]: {} }, tap, source, target, scanAfter = 0 } = scene;
  const device = simulatedNetwork(network);
  const tapFor = (side: Side): Tap | undefined =>
    tap && ((...frame) => tap(side, { source: sourceDevice, target: targetDevice }, ...frame));
  const [sourceDevice, targetDevice]: Device[] = [tapFor('source'), tapFor('target')].map(device);
  const startedAt = Date.now();
  const seconds = () => Math.floor((Date.now() - startedAt) / 1000);
  let running = 0;
  const observe = (call: Promise<unknown>) => {
    const outcome: { result?: unknown; endedAt?: number } = {};
    const record = (result: unknown) => Object.assign(outcome, { result, endedAt: seconds() });
    running += 1;
    void call.then(record, record).then(() => (running -= 1));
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
  await vi.advanceTimersByTimeAsync(scanAfter * 1000);
  for (let round = 0; round < 30 && (round === 0 || running > 0); round++) {
    await vi.advanceTimersByTimeAsync(10_000);
  }

  return {
    source: { ...sourceOutcome, sockets: sourceDevice.sockets },
    target: { ...(targetOutcome as typeof sourceOutcome), sockets: targetDevice.sockets },
    stored,
    shownAt,
  };
}

/** The frames that a device sent with this verb, over all its connections. */
export const framesOf = ({ sockets }: Pick<Device, 'sockets'>, verb: string) =>
  sockets.flatMap(({ sent }) => sent.filter(([name]) => name === verb));

/** The distinct events that a device published. */
export const published = (device: Pick<Device, 'sockets'>) => [
  ...new Set(framesOf(device, 'EVENT').map(([, event]) => JSON.stringify(event))),
];
