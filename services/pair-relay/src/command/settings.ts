import { DEFAULT_LIMITS, type RelayLimits } from '@buzz/pairing-core/relay/limits';

export interface Settings {
  readonly host: string;
  readonly port: number;
  readonly limits: Partial<RelayLimits>;
}

/** Something for the operator to fix. The message is printed as it is. */
export class StartupError extends Error {
  override readonly name = 'StartupError';
}

export const BIND_ADDR = 'BUZZ_PAIR_RELAY_BIND_ADDR';
const DEFAULT_ADDRESS = '127.0.0.1:5000';
const HOST_AND_PORT = /^(?:\[([\da-f:.]+)\]|([\w.-]+)):(\d+)$/i;

interface LimitSetting {
  readonly name: string;
  readonly limit: keyof RelayLimits;
  readonly range: readonly [min: number, max: number];
  readonly meaning: string;
}

const LIMIT_SETTINGS: readonly LimitSetting[] = [
  {
    name: 'BUZZ_PAIR_RELAY_MAX_CONNECTIONS',
    limit: 'maxConnections',
    range: [1, 100_000],
    meaning: 'WebSocket connections at once. A pairing takes two.',
  },
  {
    name: 'BUZZ_PAIR_RELAY_CONNECTION_SECS',
    limit: 'connectionSecs',
    range: [1, 86_400],
    meaning: 'The lifetime of a connection. With less than 120, clients must reconnect.',
  },
  {
    name: 'BUZZ_PAIR_RELAY_MAX_FRAME_BYTES',
    limit: 'maxFrameBytes',
    // Below this, not even a bare key would pass.
    range: [1024, 1_048_576],
    meaning: 'The largest message. 88000 carries any payload.',
  },
  {
    name: 'BUZZ_PAIR_RELAY_EVENTS_PER_CONNECTION',
    limit: 'eventsPerConnection',
    range: [4, 1000],
    meaning: 'The different events that one connection may send.',
  },
  {
    name: 'BUZZ_PAIR_RELAY_MAX_REMEMBERED_EVENTS',
    limit: 'maxRememberedEvents',
    range: [16, 10_000_000],
    meaning: 'The events of the last five minutes, past which no new pairing may start.',
  },
];

export const SETTINGS_HELP: string = [
  [BIND_ADDR, DEFAULT_ADDRESS, 'Where to listen. Port 0 picks a free one.'],
  ...LIMIT_SETTINGS.map(({ name, limit, meaning }) => [name, DEFAULT_LIMITS[limit], meaning]),
]
  .map(([name, fallback, meaning]) => `  ${name} (default: ${fallback})\n      ${meaning}`)
  .join('\n');

/** Throws one `StartupError` that lists every bad value. An empty value counts as unset. */
export function readSettings(environment: NodeJS.ProcessEnv): Settings {
  const problems: string[] = [];
  const refuse = (name: string, value: string, expected: string): void =>
    void problems.push(`${name} is ${JSON.stringify(value)}. Set it to ${expected}.`);

  const address = environment[BIND_ADDR]?.trim() || DEFAULT_ADDRESS;
  const [, ipv6, hostName, port] = HOST_AND_PORT.exec(address) ?? [];
  if (port === undefined || Number(port) > 65_535) {
    refuse(BIND_ADDR, address, 'a host and a port, such as 127.0.0.1:5000 or [::1]:5000');
  }

  const limits: Partial<Record<keyof RelayLimits, number>> = {};
  for (const {
    name,
    limit,
    range: [min, max],
  } of LIMIT_SETTINGS) {
    const text = environment[name]?.trim() || String(DEFAULT_LIMITS[limit]);
    const value = Number(text);
    if (/^\d+$/.test(text) && value >= min && value <= max) limits[limit] = value;
    else refuse(name, text, `a whole number from ${min} to ${max}`);
  }

  if (problems.length > 0) throw new StartupError(problems.join('\n'));
  return { host: ipv6 ?? hostName ?? '', port: Number(port), limits };
}
