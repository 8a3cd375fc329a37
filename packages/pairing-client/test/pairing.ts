import { vi } from 'vitest';
import {
  receiveSecret,
  replyWithSecret,
  requestSecret,
  sendSecret,
  type ReceiveOptions,
  type SendOptions,
} from '../src/index.ts';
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

export interface Kind {
  /** The target knows no commitment, as the apps of Block's buzz do not. */
  isVersion1?: boolean;
  /** The target has the secret, and the source asks for it. */
  recover?: boolean;
}

export const KINDS: Kind[] = [
  {},
  { isVersion1: true },
  { recover: true },
  { recover: true, isVersion1: true },
];

export interface Scene extends Kind {
  network?: Record<string, RelayBehaviour>;
  /** Sees every frame of either device. */
  tap?: (side: Side, devices: Record<Side, Device>, ...frame: Parameters<Tap>) => unknown;
  source?: Partial<SendOptions & ReceiveOptions & { detailed: boolean }>;
  target?: Partial<SendOptions & ReceiveOptions & { detailed: boolean }>;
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
  const common = {
    payload: PAYLOAD,
    confirm: () => true,
    store: (payload: unknown) => stored.push(payload),
  };
  const [show, answer] = scene.recover
    ? [requestSecret, replyWithSecret]
    : [sendSecret, receiveSecret];
  const scan = (shown: string) => {
    const uri = scene.isVersion1 ? shown.replace('&commit=1', '') : shown;
    targetOutcome = observe(answer({ ...targetDevice, ...common, uri, ...target }));
  };
  const sourceOutcome = observe(
    show({
      ...sourceDevice,
      ...common,
      relays: Object.keys(network),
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

/** The four events of version 1 are the simplest in which to place a fault. */
export const playVersion1 = (scene: Scene) => play({ isVersion1: true, ...scene });

/** Acts once, as the nth event of the pairing reaches the relay. The first is the offer. */
export function atEvent(n: number, act: (devices: Record<Side, Device>) => unknown): Scene['tap'] {
  let count = 0;
  return (_side, devices, [verb], _socket, to) =>
    verb === 'EVENT' && to === 'relay' && ++count === n && act(devices);
}

/** A relay that counts every try against six, as that of Block's buzz does. */
export function counting(isRecipientAway = () => false) {
  const [seen, tries] = [new Set<string>(), new Map<object, number>()];
  const intercept: RelayBehaviour['intercept'] = ([verb, event], socket) => {
    if (verb !== 'EVENT') return false;
    const { id } = event as { id: string };
    const refuse = (why: string) => (socket.reply(JSON.stringify(['OK', id, false, why])), true);
    tries.set(socket, (tries.get(socket) ?? 0) + 1);
    if (tries.get(socket)! > 6) return refuse('error: session event limit reached');
    if (seen.has(id)) return refuse('duplicate: already seen');
    if (isRecipientAway()) return refuse('no live subscriber');
    seen.add(id);
    return false;
  };
  return { [RELAY]: { intercept } };
}

/** The frames that a device sent with this verb, over all its connections. */
export const framesOf = ({ sockets }: Pick<Device, 'sockets'>, verb: string) =>
  sockets.flatMap(({ sent }) => sent.filter(([name]) => name === verb));

/** The distinct events that a device published. */
export const published = (device: Pick<Device, 'sockets'>) => [
  ...new Set(framesOf(device, 'EVENT').map(([, event]) => JSON.stringify(event))),
];
