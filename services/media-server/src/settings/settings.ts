import type { AdmissionLimits } from '@buzz/media-library';
import type { S3Options } from '@buzz/media-library/s3';
import { DEFAULT_MAX_BYTES, type ByteLimits } from '@buzz/media-validation';
import * as z from 'zod';
import type { Community } from '../communities.ts';
import { readCommunities } from './communities.ts';
import { Environment, flag, wholeNumber, type Variables } from './environment.ts';
import { readPage, type PageOptions } from './page.ts';
import { readS3Options } from './store.ts';
import { readUpkeep, type UpkeepSettings } from './upkeep.ts';

interface RecordSettings {
  isOn: boolean;
  ipHeader: string | undefined;
  portHeader: string | undefined;
}

/** An IPv6 host is in brackets. Port 0 lets the system choose. */
export interface BindAddress {
  host: string;
  port: number;
}

export interface Settings {
  bind: BindAddress;
  metricsBind: BindAddress | undefined;
  dataFolder: string;
  s3: S3Options | undefined;
  maxBytes: ByteLimits;
  admission: AdmissionLimits;
  quotaBytes: number | undefined;
  allowsMirror: boolean;
  convertsVideo: boolean;
  page: PageOptions | undefined;
  upkeep: UpkeepSettings;
  clockSkewSecs: number;
  records: RecordSettings;
  logLevel: string;
  /** Reads the file anew on each call. The port that was bound completes the default base URL. */
  readCommunities: (port: number) => Community[];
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

function readMaxBytes(environment: Environment): ByteLimits {
  const read = (name: string): number | undefined => environment.read(name, wholeNumber(1));
  const image = read('BUZZ_MAX_IMAGE_BYTES') ?? DEFAULT_MAX_BYTES.image;
  const gif = read('BUZZ_MAX_GIF_BYTES') ?? Math.min(DEFAULT_MAX_BYTES.gif, image);
  if (gif > image) {
    throw environment.error(
      'BUZZ_MAX_GIF_BYTES',
      `lower it to BUZZ_MAX_IMAGE_BYTES (${image}), or raise that.`,
    );
  }
  return {
    image,
    gif,
    video: read('BUZZ_MAX_VIDEO_BYTES') ?? DEFAULT_MAX_BYTES.video,
    attachment: read('BUZZ_MAX_FILE_BYTES') ?? DEFAULT_MAX_BYTES.attachment,
  };
}

function readRecords(environment: Environment): RecordSettings {
  const [records, ip, port] = [
    'BUZZ_MEDIA_UPLOAD_RECORDS',
    'BUZZ_MEDIA_UPLOAD_IP_HEADER',
    'BUZZ_MEDIA_UPLOAD_PORT_HEADER',
  ];
  const isOn = environment.read(records, flag) ?? false;
  const ipHeader = environment.read(ip, headerName);
  if (!isOn) environment.forbid([ip], `set ${records}=true too, or unset this.`);
  if (!ipHeader) environment.forbid([port], `set ${ip} too, or unset this.`);
  return { isOn, ipHeader, portHeader: environment.read(port, headerName) };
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

  return {
    bind,
    metricsBind: environment.read('BUZZ_MEDIA_METRICS_BIND_ADDR', bindAddress),
    dataFolder: environment.text('BUZZ_MEDIA_DATA_DIR') ?? './data',
    s3: readS3Options(environment),
    maxBytes: readMaxBytes(environment),
    admission: {
      perMinutePerKey: count('BUZZ_MEDIA_UPLOADS_PER_MINUTE') ?? 120,
      concurrent: count('BUZZ_MEDIA_MAX_CONCURRENT_UPLOADS') ?? 8,
      concurrentPerKey: count('BUZZ_MEDIA_MAX_CONCURRENT_UPLOADS_PER_PUBKEY') ?? 4,
    },
    quotaBytes: count('BUZZ_MEDIA_QUOTA_BYTES'),
    allowsMirror: environment.read('BUZZ_MEDIA_MIRROR', flag) ?? true,
    convertsVideo: environment.read('BUZZ_MEDIA_CONVERT_VIDEO', flag) ?? true,
    page: readPage(environment),
    upkeep: readUpkeep(environment),
    clockSkewSecs: environment.read('BUZZ_MEDIA_CLOCK_SKEW_SECS', wholeNumber(0)) ?? 5,
    records: readRecords(environment),
    logLevel: environment.read('BUZZ_MEDIA_LOG_LEVEL', logLevel) ?? 'info',
    readCommunities: (port) => readCommunities(environment, { ...bind, port }),
  };
}
