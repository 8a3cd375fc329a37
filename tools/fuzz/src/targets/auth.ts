import {
  parseHost,
  ReportError,
  TokenError,
  verifyAuthTag,
  verifyReport,
  verifyToken,
} from '@buzz/blossom-auth';
import assert from 'node:assert/strict';
import { jsonIn, jsonMutator, mutatedJson, type Json } from '../mutate/json.ts';
import { textMutator } from '../mutate/text.ts';
import { HASH, isStandInSignature as checkSignature, mutatedEvent, NOW, signed } from './events.ts';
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

const mutateEvent = jsonMutator((random, event) => mutatedEvent(random, event, SPARES));
const headerOf = (json: string, encoding: BufferEncoding): string =>
  `Nostr ${Buffer.from(json).toString(encoding)}`;

export const token: Target<string> = {
  seeds: [headerOf(JSON.stringify(signed({ ...COMMON, kind: 24242, tags: TAGS })), 'base64')],
  mutate(random, header) {
    const json = Buffer.from(header.slice('Nostr '.length), 'base64').toString();
    return headerOf(mutateEvent(random, json), random.pick(['base64', 'base64url']));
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
  seeds: [JSON.stringify(signed({ ...COMMON, kind: 1984, tags: [['x', HASH, 'spam']] }))],
  mutate: mutateEvent,
  check(body) {
    try {
      const { hashes } = verifyReport(jsonIn(body), { checkSignature });
      assert.match(hashes.join(), /^[\da-f]{64}(?:,[\da-f]{64})*$/);
      return 'accepted';
    } catch (error) {
      return codeOf(error, ReportError);
    }
  },
};

export const host: Target<string> = {
  seeds: HOSTS,
  mutate: textMutator(['://', ':80', ':65536', '0x7f.1']),
  check(text) {
    const parsed = parseHost(text);
    // Read another way, so that an answer that changes as the engine optimises is noticed.
    assert.deepEqual(parseHost(`\u2003${text}`), parsed);
    if (parsed) assert.match(`${parsed.name}:${parsed.port}`, /^[!-~]*:\d*$/);
    return parsed ? 'accepted' : 'refused';
  },
};

const OWNER = 'cd'.repeat(32);
const CONDITIONS = ['', `kind=1&created_at<${NOW + 1}&created_at>0`];

/** Every signature passes, so that the conditions are always read. */
export const authTag: Target<string> = {
  seeds: CONDITIONS.map((conditions) => JSON.stringify(['auth', OWNER, conditions, HASH + HASH])),
  mutate: jsonMutator((random, tag) => mutatedJson(random, tag, [...CONDITIONS, HASH])),
  check(json) {
    try {
      const agent = { pubkey: HASH, createdAt: NOW };
      const owner = verifyAuthTag(json, agent, { checkSignature: () => true });
      const [, stated, conditions] = JSON.parse(json) as [string, string, string];
      assert.ok(owner === stated && owner !== HASH, 'The owner is another');
      for (const [, sign, time] of conditions.matchAll(/created_at([<>])(\d+)/g))
        assert.ok(sign === '<' ? NOW < Number(time) : NOW > Number(time), 'A condition is not met');
      return 'accepted';
    } catch (error) {
      return codeOf(error, TokenError);
    }
  },
};
