import { MediaLibrary, StoreError, type Store } from '@buzz/media-library';
import { DiskStore } from '@buzz/media-library/disk';
import type { S3Options } from '@buzz/media-library/s3';
import { join } from 'node:path';
import type { Logger } from 'pino';
import { SettingError } from './settings/environment.ts';
import type { Settings } from './settings/settings.ts';

/** The error beneath a `StoreError`, without the request details that the SDK attaches. */
export function causeOf(error: StoreError): { name: string; message: string } {
  const cause = error.cause instanceof Error ? error.cause : error;
  return { name: 'code' in cause ? String(cause.code) : cause.name, message: cause.message };
}

/** The answers by which a bucket says that a setting is wrong, and not that it is down. */
function settingErrorFor(answer: string, { bucket, region }: S3Options): SettingError | undefined {
  switch (answer) {
    case 'NoSuchBucket':
      return new SettingError(
        'BUZZ_S3_BUCKET',
        bucket,
        'the store has no such bucket. Create it, or correct the name.',
      );
    case 'AccessDenied':
      return new SettingError(
        'BUZZ_S3_BUCKET',
        bucket,
        'allow these credentials to list the bucket, and to get and put its objects.',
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
    default:
      return undefined;
  }
}

async function openS3(options: S3Options, log: Logger): Promise<Store> {
  // The SDK's version is bounded to those that run here, so its warning about later ones is noise.
  process.env['AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED'] ??= 'true';
  const { S3Store } = await import('@buzz/media-library/s3');
  const store = new S3Store(options);
  try {
    await store.list('', 1)();
  } catch (error) {
    if (!(error instanceof StoreError)) throw error;
    const settingError = settingErrorFor(causeOf(error).name, options);
    if (settingError) throw settingError;
    log.warn(
      { cause: causeOf(error) },
      'the bucket cannot be reached; requests get 503 until it can',
    );
  }
  return store;
}

export async function openLibrary(
  { s3, dataFolder, maxBytes, records }: Settings,
  log: Logger,
): Promise<MediaLibrary> {
  try {
    const store = s3 ? await openS3(s3, log) : await DiskStore.open(dataFolder);
    return await MediaLibrary.open({
      store,
      tempFolder: join(dataFolder, 'tmp'),
      maxBytes,
      keepsRecords: records.isOn,
    });
  } catch (error) {
    if (!(error instanceof StoreError)) throw error;
    throw new SettingError(
      'BUZZ_MEDIA_DATA_DIR',
      dataFolder,
      `name a folder that this user can write (${causeOf(error).message}).`,
    );
  }
}
