import { StoreError } from '@buzz/media-library';
import { expect, test } from 'vitest';
import { readSettings } from './settings/settings.ts';
import { explain } from './storage.ts';

test.each([
  ['ENOTFOUND', 'virtual', 'try path'],
  ['NoSuchBucket', 'virtual', 'set BUZZ_S3_ADDRESSING_STYLE to path'],
  ['PathStyleDomainForbidden', 'path', 'needs virtual'],
  ['CredentialsProviderError', 'path', 'Set BUZZ_S3_ACCESS_KEY'],
])('%s with %s addressing is explained', (code, style, advice) => {
  const settings = readSettings({
    BUZZ_S3_BUCKET: 'media',
    BUZZ_S3_ENDPOINT: 'http://s3.test',
    BUZZ_S3_ADDRESSING_STYLE: style,
  });
  const error = new StoreError(Object.assign(new Error('said the store'), { code }));
  expect(explain(error, settings)).toContain(advice);
});
