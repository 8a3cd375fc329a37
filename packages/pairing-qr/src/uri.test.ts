import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { formatPairingUri, isRelayUrl, PairingUriError, parsePairingUri } from './index.ts';

const sourcePubkey = '199e64ca60662cb2d6e91d16cb065be51ad74a6ee5f8c5b0fdc53d246611ed9a';
const secret = 'a1b2c3d4e5f6a7b8c9d0e1f2a3b4c5d6e7f8a9b0c1d2e3f4a5b6c7d8e9f0a1b2';
const fields = { sourcePubkey, secret, relays: ['wss://relay.example.com'] };
const uri = `nostrpair://${sourcePubkey}?secret=${secret}&relay=wss%3A%2F%2Frelay.example.com&v=1`;

const withRelay = (relay: string) => `${uri}&relay=${encodeURIComponent(relay)}`;
const paddedTo = (length: number) => `${uri}&pad=`.padEnd(length, 'x');

function refusal(text: string) {
  try {
    parsePairingUri(text);
    return undefined;
  } catch (error) {
    if (error instanceof PairingUriError) return error;
    throw error;
  }
}

describe('parsePairingUri', () => {
  it.each([
    ['the form in the NIP', uri],
    ['no version', uri.replace('&v=1', '')],
    ['unknown parameters', `${uri}&mode=other&x&%zz=%`],
    ['white space and a BOM around it', `\uFEFF \t${uri}\u00A0\r\n`],
    ['a capitalised scheme', uri.replace('n', 'N')],
    ['a relay that is not percent-encoded', decodeURIComponent(uri)],
    ['the same relay twice', withRelay('wss://relay.example.com')],
    ['exactly 2,048 characters', paddedTo(2048)],
  ])('accepts %s', (_, text) => {
    expect(parsePairingUri(text)).toEqual(fields);
  });

  it('keeps relays in order, and a plus sign as a plus sign', () => {
    expect(parsePairingUri(`${uri}&relay=ws://[::1]:5000/a+b`).relays).toEqual([
      'wss://relay.example.com',
      'ws://[::1]:5000/a+b',
    ]);
  });

  it.each([
    ['2,049 characters', paddedTo(2049), 'too_long'],
    ['nothing', '', 'not_a_pairing_uri'],
    ['another scheme', uri.replace('nostrpair', 'https'), 'not_a_pairing_uri'],
    ['version 2', uri.replace('v=1', 'v=2'), 'unsupported_version'],
    ['an empty version', uri.replace('v=1', 'v='), 'unsupported_version'],
    ['a second version', `${uri}&v=2`, 'unsupported_version'],
    ['a later version with other fields', 'nostrpair://pq1abc?v=2', 'unsupported_version'],
    ['a short key', uri.replace('199e', '199'), 'bad_pubkey'],
    ['an uppercase key', uri.replace('199e', '199E'), 'bad_pubkey'],
    ['no secret', uri.replace('secret', 'other'), 'bad_secret'],
    ['a short secret', uri.replace(secret, secret.slice(2)), 'bad_secret'],
    ['a long secret', uri.replace(secret, `${secret}00`), 'bad_secret'],
    ['an uppercase secret', uri.replace(secret, secret.toUpperCase()), 'bad_secret'],
    ['a secret of zeros', uri.replace(secret, '0'.repeat(64)), 'bad_secret'],
    ['two secrets', `${uri}&secret=${'1'.repeat(64)}`, 'bad_secret'],
    ['no relay', uri.split('&')[0], 'no_relay'],
    ['an https relay', withRelay('https://relay.example.com'), 'bad_relay'],
    ['a relay without a host', withRelay('wss://'), 'bad_relay'],
    ['a relay with only a path', withRelay('wss:///pair'), 'bad_relay'],
    ['a relay with a bad port', withRelay('wss://a:99999'), 'bad_relay'],
    ['a relay with a fragment', withRelay('wss://a/#b'), 'bad_relay'],
    ['a relay with a control sequence', withRelay('wss://a/\u001B[2J'), 'bad_relay'],
    ['the secret where a relay belongs', withRelay(secret), 'bad_relay'],
  ])('refuses %s, without repeating the secret', (_, text, code) => {
    const error = refusal(text);
    expect(error?.code).toBe(code);
    expect(error?.stack?.toLowerCase()).not.toContain(secret.slice(8, 24));
  });

  it('asks for an update when the version is unknown', () => {
    expect(refusal(`${uri}0`)?.message).toMatch(/newer version.*Please update/);
  });

  it('either refuses a damaged URI or reads fields that can be written again', () => {
    const damage = [fc.nat(uri.length), fc.nat(4), fc.string({ unit: 'binary' })] as const;
    fc.assert(
      fc.property(...damage, (at, removed, inserted) => {
        const text = uri.slice(0, at) + inserted + uri.slice(at + removed);
        fc.pre(refusal(text) === undefined);
        const parsed = parsePairingUri(text);
        expect(parsePairingUri(formatPairingUri(parsed))).toEqual(parsed);
      }),
    );
  });
});

describe('formatPairingUri', () => {
  it('writes the form in the NIP', () => {
    expect(formatPairingUri(fields)).toBe(uri);
  });

  it('round-trips any relay URL', () => {
    const relay = fc.webUrl({ validSchemes: ['ws', 'wss'], withQueryParameters: true });
    fc.assert(
      fc.property(fc.uniqueArray(relay, { minLength: 1, maxLength: 3 }), (relays) => {
        const written = { ...fields, relays };
        expect(parsePairingUri(formatPairingUri(written))).toEqual(written);
      }),
    );
  });

  it.each([[[]], [['relay.example.com']], [[`wss://a/${'x'.repeat(2000)}`]]])(
    'refuses relays that no target would accept (%#)',
    (relays) => {
      expect(() => formatPairingUri({ ...fields, relays })).toThrow(PairingUriError);
    },
  );
});

it('reads and writes commit=1 and mode=recover, also from a web link', () => {
  const extended = { ...fields, commit: true, mode: 'recover' } as const;
  expect(formatPairingUri(extended)).toBe(`${uri}&commit=1&mode=recover`);
  expect(parsePairingUri(`https://a.example/media/#${uri}&mode=recover&commit=1`)).toEqual(
    extended,
  );
  expect(refusal(`https://a.example/?${uri}`)?.code).toBe('not_a_pairing_uri');
});

it('needs neither URL.parse nor URL.canParse, which older browsers lack', () => {
  vi.stubGlobal(
    'URL',
    Object.assign(class extends URL {}, { parse: undefined, canParse: undefined }),
  );
  onTestFinished(() => void vi.unstubAllGlobals());
  expect(parsePairingUri(uri)).toEqual(fields);
});

it('still takes a host with an umlaut once the engine has optimised the check', () => {
  const answers = Array.from({ length: 50_000 }, () => isRelayUrl('wss://bü.de'));
  expect(answers.indexOf(false)).toBe(-1);
});
