import { parseHost, ReportError, TokenError, verifyReport, verifyToken } from '@buzz/blossom-auth';
import assert from 'node:assert/strict';
import type { Json } from '../mutate/json.ts';
import { written } from '../mutate/json.ts';
import { mutateText } from '../mutate/text.ts';
import { HASH, isStandInSignature as checkSignature, mutatedEvent, NOW } from './events.ts';
import { codeOf, type Target } from './target.ts';

const HOSTS = ['media.example', 'https://MEDIA.example.:443/a', '[::1]:3000', 'bücher.example'];
const SPARES: Json[] = [
  ...HOSTS.map((host) => ['server', host]),
  ['t', 'get'],
  ['x', HASH],
  ['expiration', '9'.repeat(400)],
  ['expiration', '1'],
];
const COMMON = { pubkey: HASH, created_at: NOW, content: 'Why' };
const TAGS = Object.entries({
  t: 'upload',
  expiration: String(NOW + 60),
  x: HASH,
  server: 'media.example',
});

export const token: Target<string> = {
  cases: 500_000,
  make(random) {
    const event = mutatedEvent(random, { ...COMMON, kind: 24242, tags: TAGS }, SPARES);
    const encoding = random.pick(['base64', 'base64url'] as const);
    const header = `Nostr ${Buffer.from(written(random, event)).toString(encoding)}`;
    return random.oneIn(12) ? mutateText(random, header) : header;
  },
  check(header) {
    try {
      const expected = { verb: 'upload', hosts: ['media.example'], now: NOW } as const;
      const verified = verifyToken(header, { ...expected, checkSignature });
      verified.confirmBody({ sha256: HASH, isVideo: false });
      assert.match(verified.pubkey, /^[\da-f]{64}$/);
      return 'accepted';
    } catch (error) {
      return codeOf(error, TokenError);
    }
  },
};

export const report: Target<string> = {
  cases: 500_000,
  make(random) {
    const draft = { ...COMMON, kind: 1984, tags: [['x', HASH, 'spam']] };
    return JSON.stringify(mutatedEvent(random, draft, SPARES));
  },
  check(body) {
    try {
      const { hashes } = verifyReport(JSON.parse(body), { checkSignature });
      assert.match(hashes.join(), /^[\da-f]{64}(?:,[\da-f]{64})*$/);
      return 'accepted';
    } catch (error) {
      return codeOf(error, ReportError);
    }
  },
};

export const host: Target<string> = {
  cases: 500_000,
  make: (random) => mutateText(random, random.pick(HOSTS), ['://', ':80', ':65536', '0x7f.1']),
  check(text) {
    const parsed = parseHost(text);
    // Read another way, so that an answer that changes as the engine optimises is noticed.
    assert.deepEqual(parseHost(`\u2003${text}`), parsed);
    if (parsed) assert.match(`${parsed.name}:${parsed.port}`, /^[!-~]*:\d*$/);
    return parsed ? 'accepted' : 'refused';
  },
};
