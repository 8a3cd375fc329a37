import type { AdmissionLimits } from '@buzz/media-library';
import type { S3Options } from '@buzz/media-library/s3';
import { DEFAULT_GRACE_SECS, type SweepLimits } from '@buzz/media-library/upkeep';
import * as z from 'zod';
import type { ConfiguredCommunity } from '../communities.ts';
import type { Switches } from '../http/context.ts';
import { DEFAULT_SWITCHES, DEFAULT_UPLOAD_LIMITS } from '../http/defaults.ts';
import { readCommunities } from './communities.ts';
import { Environment, flag, wholeNumber, type Variables } from './environment.ts';
import { readS3Options } from './store.ts';

/** An IPv6 host is in brackets. Port 0 lets the system choose. */
export interface BindAddress {
  host: string;
  port: number;
}

export interface UpkeepSettings extends SweepLimits {
  /** Between sweeps, and between garbage collections. */
  intervalSecs: number;
  graceSecs: number;
}

export interface Settings {
  bind: BindAddress;
  metricsBind: BindAddress | undefined;
  dataFolder: string;
  s3: S3Options | undefined;
  admission: AdmissionLimits;
  quotaBytes: number | undefined;
  switches: Switches;
  decodeBudgetBytes: number | undefined;
  upkeep: UpkeepSettings;
  keepsRecords: boolean;
  /** How long a shutdown waits for uploads that cannot be resumed. */
  shutdownSecs: number;
  logLevel: string;
  hasCommunitiesFile: boolean;
  /** Reads the file anew on each call. The port that was bound completes the default base URL. */
  readCommunities: (port: number) => ConfiguredCommunity[];
}

const BIND_FIX = { error: 'use HOST:PORT, such as 127.0.0.1:3000 or [::1]:3000.' };
const bindAddress = z
  .string()
  .regex(/^(?:[\w.-]+|\[[0-9a-f:.]+\]):\d+$/i, BIND_FIX)
  .refine((text) => URL.parse(`http://${text}`) !== null, BIND_FIX)
  .transform((text) => ({
    host: text.slice(0, text.lastIndexOf(':')),
    port: Number(text.split(':').at(-1)),
  }));

const headerName = z
  .string()
  .regex(/^[\w-]+$/, { error: 'use the name of one header, such as X-Real-IP.' });
const logLevel = z.enum(['debug', 'info', 'warn', 'error'], {
  error: 'use debug, info, warn or error.',
});

function readRecords(environment: Environment): Switches['addressHeaders'] & { isOn: boolean } {
  const [records, ip, port] = [
    'BUZZ_MEDIA_UPLOAD_RECORDS',
    'BUZZ_MEDIA_UPLOAD_IP_HEADER',
    'BUZZ_MEDIA_UPLOAD_PORT_HEADER',
  ];
  const isOn = environment.read(records, flag) ?? false;
  const ipHeader = environment.read(ip, headerName);
  if (!isOn) environment.forbid([ip], `set ${records}=true too, or unset this.`);
  if (!ipHeader) environment.forbid([port], `set ${ip} too, or unset this.`);
  return { isOn, ip: ipHeader, port: environment.read(port, headerName) };
}

const RELAY_FIX = {
  error:
    'use a ws:// or wss:// URL with a host name or an IPv4 address, such as wss://media.example.com/pair.',
};
/** The host goes into a content security policy, which has no way to write any other. */
const relayUrl = z
  .url({ protocol: /^wss?$/, normalize: true, ...RELAY_FIX })
  .regex(/^wss?:\/\/[a-z\d.-]+(?::\d+)?\/[^#]*$/, RELAY_FIX)
  .transform((url) => url.replace(/^(wss?:\/\/[^/]+)\/$/, '$1'));

/** Undefined where the page is turned off. */
function readPage(environment: Environment): Switches['page'] {
  const pairRelay = environment.read('BUZZ_MEDIA_PAIR_RELAY_URL', relayUrl);
  return (environment.read('BUZZ_MEDIA_PAGE', flag) ?? true) ? { pairRelay } : undefined;
}

/** A timer that is set for longer fires at once. */
const MAX_TIMER_SECS = 2_147_483;

const timerSecs = wholeNumber(1).refine((secs) => secs <= MAX_TIMER_SECS, {
  error: `use at most ${MAX_TIMER_SECS}, which is 24 days.`,
});

function readUpkeep(environment: Environment): UpkeepSettings {
  return {
    intervalSecs: environment.read('BUZZ_STORAGE_SWEEP_INTERVAL_SECS', timerSecs) ?? 3600,
    timeoutSecs: environment.read('BUZZ_STORAGE_SWEEP_TIMEOUT_SECS', timerSecs) ?? 21_600,
    maxObjects: environment.read('BUZZ_STORAGE_SWEEP_MAX_OBJECTS', wholeNumber(1)) ?? 100_000_000,
    graceSecs: environment.read('BUZZ_MEDIA_GC_GRACE_SECS', wholeNumber(0)) ?? DEFAULT_GRACE_SECS,
  };
}

/** Checks every setting, and throws a `SettingError` for the first that is wrong. */
export function readSettings(variables: Variables): Settings {
  const environment = new Environment(variables);
  const count = (name: string): number | undefined => environment.read(name, wholeNumber(1));
  const bind = environment.read('BUZZ_MEDIA_BIND_ADDR', bindAddress) ?? {
    host: '127.0.0.1',
    port: 3000,
  };
  readCommunities(environment, bind);
  const isOn = (name: string): boolean | undefined => environment.read(name, flag);
  const { isOn: keepsRecords, ...addressHeaders } = readRecords(environment);
  const [limits, usual] = [DEFAULT_UPLOAD_LIMITS, DEFAULT_SWITCHES];

  return {
    bind,
    metricsBind: environment.read('BUZZ_MEDIA_METRICS_BIND_ADDR', bindAddress),
    dataFolder: environment.text('BUZZ_MEDIA_DATA_DIR') ?? './data',
    s3: readS3Options(environment),
    admission: {
      perMinutePerKey: count('BUZZ_MEDIA_UPLOADS_PER_MINUTE') ?? limits.perMinutePerKey,
      concurrent: count('BUZZ_MEDIA_MAX_CONCURRENT_UPLOADS') ?? limits.concurrent,
      concurrentPerKey:
        count('BUZZ_MEDIA_MAX_CONCURRENT_UPLOADS_PER_PUBKEY') ?? limits.concurrentPerKey,
    },
    quotaBytes: count('BUZZ_MEDIA_QUOTA_BYTES'),
    decodeBudgetBytes: count('BUZZ_MEDIA_DECODE_BUDGET_BYTES'),
    switches: {
      clockSkewSecs:
        environment.read('BUZZ_MEDIA_CLOCK_SKEW_SECS', wholeNumber(0)) ?? usual.clockSkewSecs,
      allowsMirror: isOn('BUZZ_MEDIA_MIRROR') ?? usual.allowsMirror,
      allowsAgents: isOn('BUZZ_ALLOW_NIP_OA_AUTH') ?? usual.allowsAgents,
      convertsVideo: isOn('BUZZ_MEDIA_CONVERT_VIDEO') ?? usual.convertsVideo,
      addressHeaders,
      page: readPage(environment),
    },
    upkeep: readUpkeep(environment),
    keepsRecords,
    shutdownSecs: count('BUZZ_MEDIA_SHUTDOWN_SECS') ?? 600,
    logLevel: environment.read('BUZZ_MEDIA_LOG_LEVEL', logLevel) ?? 'info',
    hasCommunitiesFile: environment.text('BUZZ_MEDIA_COMMUNITIES') !== undefined,
    readCommunities: (port) => readCommunities(environment, { ...bind, port }),
  };
}
