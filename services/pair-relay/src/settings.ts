import { DEFAULT_LIMITS, type RelayLimits } from '@buzz/pairing-core/relay';
import * as z from 'zod';

export interface Settings {
  readonly host: string;
  readonly port: number;
  readonly limits: Pick<RelayLimits, 'maxConnections' | 'connectionSecs' | 'maxFrameBytes'>;
}

/** Something for the operator to fix. The message is printed as it is. */
export class StartupError extends Error {
  override readonly name = 'StartupError';
}

interface Setting<T> {
  readonly name: string;
  readonly meaning: string;
  readonly fallback: string;
  /** Completes the sentence "Set it to ...". */
  readonly expected: string;
  readonly schema: z.ZodType<T, string>;
}

function wholeNumber(min: number, max: number): Pick<Setting<number>, 'expected' | 'schema'> {
  return {
    expected: `a whole number from ${min} to ${max}`,
    schema: z.string().regex(/^\d+$/).transform(Number).pipe(z.int().min(min).max(max)),
  };
}

const HOST_AND_PORT = /^(?:\[([\da-f:.]+)\]|([\w.-]+)):(\d+)$/i;

export const BIND_ADDR: Setting<Pick<Settings, 'host' | 'port'>> = {
  name: 'BUZZ_PAIR_RELAY_BIND_ADDR',
  meaning: 'Where to listen. Port 0 picks a free one.',
  fallback: '127.0.0.1:5000',
  expected: 'a host and a port, such as 127.0.0.1:5000 or [::1]:5000',
  schema: z
    .string()
    .transform((text) => {
      const [, ipv6, name, port = ''] = HOST_AND_PORT.exec(text) ?? [];
      return { host: ipv6 ?? name ?? '', port };
    })
    .pipe(z.object({ host: z.string().min(1), port: wholeNumber(0, 65_535).schema })),
};

const MAX_CONNECTIONS: Setting<number> = {
  name: 'BUZZ_PAIR_RELAY_MAX_CONNECTIONS',
  meaning: 'WebSocket connections at once. A pairing takes two.',
  fallback: String(DEFAULT_LIMITS.maxConnections),
  ...wholeNumber(1, 100_000),
};

const CONNECTION_SECS: Setting<number> = {
  name: 'BUZZ_PAIR_RELAY_CONNECTION_SECS',
  meaning: 'The lifetime of a connection. With less than 120, clients must reconnect.',
  fallback: String(DEFAULT_LIMITS.connectionSecs),
  ...wholeNumber(1, 86_400),
};

const MAX_FRAME_BYTES: Setting<number> = {
  name: 'BUZZ_PAIR_RELAY_MAX_FRAME_BYTES',
  meaning: 'The largest message. 88000 carries any payload.',
  fallback: String(DEFAULT_LIMITS.maxFrameBytes),
  // Below this, not even a bare key would pass.
  ...wholeNumber(1024, 1_048_576),
};

export const SETTINGS_HELP: string = [BIND_ADDR, MAX_CONNECTIONS, CONNECTION_SECS, MAX_FRAME_BYTES]
  .map(({ name, fallback, meaning }) => `  ${name} (default: ${fallback})\n      ${meaning}`)
  .join('\n');

/** Throws one `StartupError` that lists every bad value. An empty value counts as unset. */
export function readSettings(environment: NodeJS.ProcessEnv): Settings {
  const problems: string[] = [];

  function read<T>({ name, fallback, expected, schema }: Setting<T>): T {
    const value = environment[name]?.trim() || fallback;
    const result = schema.safeParse(value);
    if (result.success) return result.data;
    problems.push(`${name} is ${JSON.stringify(value)}. Set it to ${expected}.`);
    return schema.parse(fallback);
  }

  const settings = {
    ...read(BIND_ADDR),
    limits: {
      maxConnections: read(MAX_CONNECTIONS),
      connectionSecs: read(CONNECTION_SECS),
      maxFrameBytes: read(MAX_FRAME_BYTES),
    },
  };
  if (problems.length > 0) throw new StartupError(problems.join('\n'));
  return settings;
}
