import { npubEncode, nsecEncode } from 'nostr-tools/nip19';
import { describe, expect, test } from 'vitest';
import { someone } from '../../test/client.ts';
import { communitiesFile } from '../../test/servers.ts';
import { readSettings } from './settings.ts';

const MIB = 2 ** 20;
const BUCKET = { BUZZ_S3_BUCKET: 'media' };
const ID = 'abcdef00-0000-4000-8000-000000000000';

function problemWith(variables) {
  try {
    const [{ unlessListed }] = readSettings(variables).readCommunities(3000);
    return String(unlessListed).replace(':', '');
  } catch (error) {
    return `${error.name} ${error.message}`;
  }
}

test('the defaults', () => {
  const settings = readSettings({ BUZZ_S3_BUCKET: '', BUZZ_MEDIA_MEMBERS: ' ' });
  expect(settings).toMatchObject({
    bind: { host: '127.0.0.1', port: 3000 },
    dataFolder: './data',
    s3: undefined,
    admission: { perMinutePerKey: 120, concurrent: 1024, concurrentPerKey: 4 },
    switches: { clockSkewSecs: 300, allowsAgents: false, addressHeaders: { ip: undefined } },
    metricsBind: undefined,
    quotaBytes: undefined,
    upkeep: { intervalSecs: 3600, timeoutSecs: 21_600, maxObjects: 1e8, graceSecs: 86_400 },
    keepsRecords: false,
  });
  expect(settings.readCommunities(3000)).toMatchObject([
    {
      id: '00000000-0000-4000-8000-000000000001',
      baseUrl: 'http://localhost:3000/media',
      members: 'local',
      policy: { name: 'standard', maxBytes: { gif: 50 * MIB, video: 4096 * MIB } },
    },
  ]);
});

test('an interval that no timer can hold is refused, since it would fire at once', () => {
  expect(problemWith({ BUZZ_STORAGE_SWEEP_INTERVAL_SECS: '2592000' })).toContain('at most 2147483');
});

test('values are read as people type them', () => {
  const settings = readSettings({
    BUZZ_MEDIA_BIND_ADDR: '[::]:80\r',
    BUZZ_MEDIA_BASE_URL: 'HTTPS://Media.Example:443/media',
    BUZZ_MEDIA_COMMUNITY_ID: ID.toUpperCase(),
    BUZZ_MEDIA_MEMBERS: `${npubEncode(someone.pubkey)},\n ${'AB'.repeat(32)},`,
    BUZZ_REQUIRE_MEDIA_GET_AUTH: 'TRUE',
    BUZZ_MAX_IMAGE_BYTES: '1000',
  });
  expect(settings.bind).toEqual({ host: '[::]', port: 80 });
  expect(settings.readCommunities(80)).toMatchObject([
    {
      id: ID,
      baseUrl: 'https://media.example/media',
      members: new Set([someone.pubkey, 'ab'.repeat(32)]),
      reads: 'members',
      policy: { maxBytes: { image: 1000, gif: 1000 } },
    },
  ]);
});

test.each([
  [
    {},
    { region: 'us-east-1', addressingStyle: 'path', endpoint: undefined, credentials: undefined },
  ],
  [{ AWS_REGION: 'eu-west-1' }, { region: 'eu-west-1' }],
  [
    { AWS_REGION: 'eu-west-1', BUZZ_S3_REGION: 'auto', BUZZ_S3_ADDRESSING_STYLE: 'virtual' },
    { region: 'auto', addressingStyle: 'virtual' },
  ],
  [
    { BUZZ_S3_ACCESS_KEY: 'a', BUZZ_S3_SECRET_KEY: 'b' },
    { credentials: { accessKeyId: 'a', secretAccessKey: 'b' } },
  ],
])('a bucket with %j', (variables, s3) => {
  expect(readSettings({ ...BUCKET, ...variables }).s3).toMatchObject(s3);
});

test.each([
  ['BUZZ_MEDIA_BIND_ADDR', '3000', 'HOST:PORT', {}],
  ['BUZZ_MEDIA_BIND_ADDR', '127.0.0.1:70000', 'HOST:PORT', {}],
  ['BUZZ_MEDIA_BIND_ADDR', '0.0.0.0:3000', 'set BUZZ_MEDIA_MEMBERS', {}],
  ['BUZZ_MEDIA_BASE_URL', 'https://media.example/media', 'set BUZZ_MEDIA_MEMBERS', {}],
  ['BUZZ_MEDIA_BASE_URL', 'http://localhost/media/', 'no slash after', {}],
  ['BUZZ_MEDIA_BASE_URL', 'http://media', 'ends in /media', {}],
  ['BUZZ_MEDIA_BASE_URL', 'http://localhost/?/media', 'ends in /media', {}],
  ['BUZZ_MEDIA_MEMBERS', `${someone.pubkey},alice`, 'entry 2', {}],
  ['BUZZ_MEDIA_MEMBERS', `anyone,${someone.pubkey}`, '"anyone" alone', {}],
  ['BUZZ_MEDIA_COMMUNITY_ID', 'main', 'UUID', {}],
  ['BUZZ_REQUIRE_MEDIA_GET_AUTH', 'ture', 'true or false', {}],
  [
    'BUZZ_REQUIRE_MEDIA_GET_AUTH',
    'true',
    'for each community',
    { BUZZ_MEDIA_COMMUNITIES: 'x.json' },
  ],
  ['BUZZ_MEDIA_COMMUNITIES', 'absent.json', 'ENOENT', {}],
  ['BUZZ_MEDIA_POLICY', 'strict', 'standard or buzz', {}],
  ['BUZZ_MAX_VIDEO_BYTES', '500MB', 'whole number', {}],
  ['BUZZ_MAX_GIF_BYTES', '2000', 'BUZZ_MAX_IMAGE_BYTES (1000)', { BUZZ_MAX_IMAGE_BYTES: '1000' }],
  ['BUZZ_MEDIA_MAX_CONCURRENT_UPLOADS', '0', 'at least 1', {}],
  ['BUZZ_MEDIA_UPLOAD_IP_HEADER', 'X-Real-IP', 'BUZZ_MEDIA_UPLOAD_RECORDS', {}],
  [
    'BUZZ_MEDIA_UPLOAD_PORT_HEADER',
    'X-Port',
    'BUZZ_MEDIA_UPLOAD_IP_HEADER',
    { BUZZ_MEDIA_UPLOAD_RECORDS: 'on' },
  ],
  ['BUZZ_S3_ENDPOINT', 'https://s3.example', 'set BUZZ_S3_BUCKET', {}],
  ['BUZZ_S3_ENDPOINT', 'minio:9000', 'use a URL', BUCKET],
  ['BUZZ_S3_BUCKET', 's3://media', 'name alone', {}],
  ['BUZZ_S3_ADDRESSING_STYLE', 'auto', 'path or virtual', BUCKET],
  [
    'BUZZ_S3_ADDRESSING_STYLE',
    'virtual',
    'host name',
    { ...BUCKET, BUZZ_S3_ENDPOINT: 'http://127.0.0.1:9000' },
  ],
])('%s=%s is refused with its name, its value and the fix', (name, value, fix, others) => {
  const problem = problemWith({ ...others, [name]: value });
  expect(problem).toContain(`SettingError ${name}="${value}": `);
  expect(problem).toContain(fix);
});

test.each([
  ['BUZZ_S3_SECRET_KEY', 'hunter2', 'hunter2'],
  ['BUZZ_S3_ACCESS_KEY', 'hunter2', 'hunter2'],
  ['BUZZ_S3_ENDPOINT', 'ftp://user:hunter2@s3.example', 'hunter2'],
  ['BUZZ_MEDIA_MEMBERS', nsecEncode(someone.key), nsecEncode(someone.key).slice(5, 20)],
])('a wrong %s is refused without its secret', (name, value, secret) => {
  const problem = problemWith({ ...BUCKET, [name]: value });
  expect(problem).toContain(`SettingError ${name}`);
  expect(problem).not.toContain(secret);
});

describe('the communities file', () => {
  const entry = { id: ID, baseUrl: 'https://a.example/media', members: [someone.pubkey] };
  const otherId = ID.replace('a', 'b');

  test('is read with a BOM and CRLF', () => {
    const path = communitiesFile(
      `\ufeff${JSON.stringify([entry], null, 2).replaceAll('\n', '\r\n')}`,
    );
    expect(readSettings({ BUZZ_MEDIA_COMMUNITIES: path }).readCommunities(0)).toMatchObject([
      { ...entry, members: new Set(entry.members) },
    ]);
  });

  test.each([
    ['[{]', 'JSON'],
    [Buffer.from('\ufeff[]', 'utf16le'), 'UTF-8'],
    ['{}', 'JSON list'],
    [[], 'at least one'],
    [[{ ...entry, read: 'members' }], '"read"'],
    [[{ ...entry, reads: 'private' }], '[0].reads: use "public" or "members"'],
    [[{ ...entry, members: undefined }], 'set "members"'],
    [[entry, { ...entry, baseUrl: 'https://b.example/media' }], `two communities have ${ID}`],
    [
      [entry, { ...entry, id: otherId, baseUrl: 'http://A.example./media' }],
      'two communities have a.example',
    ],
  ])('case %# is refused with its cause', (content, cause) => {
    expect(problemWith({ BUZZ_MEDIA_COMMUNITIES: communitiesFile(content) })).toContain(cause);
  });
});
