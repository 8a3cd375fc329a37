import { MediaLibrary, StoreError, type LibraryOptions, type Store } from '@buzz/media-library';
import { DiskStore } from '@buzz/media-library/disk';
import type { S3Options } from '@buzz/media-library/s3';
import { pingStore, tryDeleting } from '@buzz/media-library/upkeep';
import { join, resolve } from 'node:path';
import type { Logger } from 'pino';
import { SettingError } from './settings/environment.ts';
import type { Settings } from './settings/settings.ts';

const STYLE = 'BUZZ_S3_ADDRESSING_STYLE';

/** The error beneath a `StoreError`, without the request details that the SDK attaches. */
export function causeOf(error: StoreError): { name: string; message: string } {
  const cause = error.cause instanceof Error ? error.cause : error;
  return { name: 'code' in cause ? String(cause.code) : cause.name, message: cause.message };
}

/** The answers by which a bucket says that a setting is wrong, and not that it is down. */
function settingErrorFor(answer: string, options: S3Options): SettingError | undefined {
  const { bucket, region, addressingStyle } = options;
  const orPath = addressingStyle === 'virtual' ? ` If it has, set ${STYLE} to path.` : '';
  switch (answer) {
    case 'NoSuchBucket':
      return new SettingError(
        'BUZZ_S3_BUCKET',
        bucket,
        `the store has no such bucket. Create it, or correct the name.${orPath}`,
      );
    case 'AccessDenied':
      return new SettingError(
        'BUZZ_S3_BUCKET',
        bucket,
        'allow these credentials to list the bucket, and to get, put and delete its objects.',
      );
    case 'InvalidAccessKeyId':
      return new SettingError(
        'BUZZ_S3_ACCESS_KEY',
        undefined,
        'the store does not know the access key. Correct it.',
      );
    case 'SignatureDoesNotMatch':
      return new SettingError(
        'BUZZ_S3_SECRET_KEY',
        undefined,
        'the secret does not belong to the access key. Correct it.',
      );
    case 'AuthorizationHeaderMalformed':
    case 'PermanentRedirect':
      return new SettingError(
        'BUZZ_S3_REGION',
        region,
        "the bucket is in another region. Name the bucket's own.",
      );
    case 'PathStyleDomainForbidden':
    case 'SecondLevelDomainForbidden':
      return new SettingError(STYLE, addressingStyle, 'this store needs virtual.');
    default:
      return undefined;
  }
}

/** Failures that may pass, and so do not stop a start, but that a setting often causes. */
function suspicionOf(answer: string, { endpoint, addressingStyle }: S3Options): string {
  if (answer === 'CredentialsProviderError')
    return 'Set BUZZ_S3_ACCESS_KEY and BUZZ_S3_SECRET_KEY, or give AWS credentials another way.';
  const isNameWrong = ['ENOTFOUND', 'EAI_AGAIN', 'ERR_TLS_CERT_ALTNAME_INVALID'].includes(answer);
  if (addressingStyle === 'virtual' && (isNameWrong || endpoint))
    return `With ${STYLE}=virtual the bucket is part of the host name: try path, and check BUZZ_S3_ENDPOINT.`;
  return endpoint
    ? `Check BUZZ_S3_ENDPOINT, that the store is running, and whether it needs ${STYLE}=virtual.`
    : 'Check BUZZ_S3_REGION, or set BUZZ_S3_ENDPOINT for a store that is not AWS.';
}

/** For the operator: what the store said, and which setting to look at. */
export function explain(error: StoreError, { s3 }: Settings): string {
  const { name, message } = causeOf(error);
  if (error.code === 'store_full') return `The store is full (${message}).`;
  const failure = `The store failed (${message || name}).`;
  if (!s3) return failure;
  return settingErrorFor(name, s3)?.message ?? `${failure} ${suspicionOf(name, s3)}`;
}

export const describeStore = ({ s3, dataFolder }: Settings): string =>
  s3 ? `s3://${s3.bucket}` : resolve(dataFolder);

function blameDataFolder({ dataFolder }: Settings): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof StoreError)) throw error;
    throw new SettingError(
      'BUZZ_MEDIA_DATA_DIR',
      dataFolder,
      `name a folder that this user can write (${causeOf(error).message}).`,
    );
  };
}

export async function openStore(settings: Settings): Promise<Store> {
  if (!settings.s3) return DiskStore.open(settings.dataFolder).catch(blameDataFolder(settings));
  // The SDK's version is bounded to those that run here, so its warning about later ones is noise.
  process.env['AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED'] ??= 'true';
  const { S3Store } = await import('@buzz/media-library/s3');
  return new S3Store(settings.s3);
}

export function openLibrary(
  settings: Settings,
  store: Store,
  options: Partial<LibraryOptions> = {},
): Promise<MediaLibrary> {
  const { dataFolder, keepsRecords, quotaBytes, decodeBudgetBytes, switches } = settings;
  return MediaLibrary.open({
    store,
    tempFolder: join(dataFolder, 'tmp'),
    keepsRecords,
    decodeBudgetBytes,
    quotaBytes,
    ffmpeg: switches.convertsVideo ? undefined : false,
    ...options,
  }).catch(blameDataFolder(settings));
}

/** A wrong setting stops the start. A bucket that is down, or may not be deleted from, does not. */
export async function checkBucket(store: Store, options: S3Options, log: Logger): Promise<void> {
  try {
    await pingStore(store);
  } catch (error) {
    if (!(error instanceof StoreError)) throw error;
    const settingError = settingErrorFor(causeOf(error).name, options);
    if (settingError) throw settingError;
    log.warn(
      { cause: causeOf(error) },
      'the bucket cannot be reached; requests get 503 until it can',
    );
    return;
  }
  await tryDeleting(store).catch((error: unknown) => {
    if (!(error instanceof StoreError)) throw error;
    log.warn(
      { cause: causeOf(error) },
      'the bucket refuses to delete; uploads and reads work, but deletes get 503 and nothing is erased until the credentials may delete objects',
    );
  });
}
