// What the server reads from requests, from its settings and from ffmpeg. Nothing here opens a socket.
import assert from 'node:assert/strict';
import { BlockList, isIP } from 'node:net';
import { publicAddress } from '../../../../packages/media-library/dist/mirror/public-address.js';
import {
  tidyFileName,
  nameAfterCleaning,
} from '../../../../packages/media-library/dist/owners/names.js';
import { RequestRefused } from '../../../../packages/media-library/dist/refused.js';
import { pictureOf, readProbe } from '../../../../packages/media-transform/dist/video/probe.js';
import { requestedRange } from '../../../../services/media-server/dist/http/conditions.js';
import { RequestError } from '../../../../services/media-server/dist/http/errors.js';
import { readCommunities } from '../../../../services/media-server/dist/settings/communities.js';
import {
  Environment,
  SettingError,
} from '../../../../services/media-server/dist/settings/environment.js';
import { textMutator } from '../mutate/text.ts';
import { HASH } from './events.ts';
import { NPUB, NSEC } from './secrets.ts';
import { codeOf, type Target } from './target.ts';

/** A case is the file's size, a space and the header. */
export const range: Target<string> = {
  seeds: ['100 bytes=0-9', '100 bytes=90-', '100 bytes=-10', '1 bytes=0-0,5-6', '0 bytes=-1'],
  mutate: textMutator(['99', '100', '1e2', '0x1', '-0', '9'.repeat(20)]),
  check(text) {
    const space = text.indexOf(' ');
    const size = Math.abs(Number.parseInt(text.slice(0, Math.min(space, 12)), 10) || 0);
    let found;
    try {
      found = requestedRange(text.slice(space + 1), size);
    } catch (error) {
      return codeOf(error, RequestError);
    }
    if (!found) return 'whole';
    const { start, end } = found;
    const isInside = start >= 0 && start <= end && end < size;
    assert.ok(isInside && [start, end].every(Number.isInteger), 'The range lies outside the file');
    return 'part';
  },
};

export const fileName: Target<string> = {
  seeds: ['IMG_1.HEIC', 'C:\\Users\\a\\Cafe\u0301 "1".jpeg', ' a/\u202egpj.exe\n'],
  mutate: textMutator(['\u0301', '\u2028', '\u2066', '.jpg']),
  check(given) {
    let name;
    try {
      name = tidyFileName(given);
    } catch (error) {
      return codeOf(error, RequestRefused);
    }
    assert.doesNotMatch(name, /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069]|[/\\][^/\\]/u);
    assert.ok(tidyFileName(name) === name, 'Tidying twice differs from tidying once');
    const renamed = nameAfterCleaning(name, 'jpg');
    assert.ok(nameAfterCleaning(renamed, 'jpg') === renamed, 'Renaming twice differs from once');
    return renamed === name ? 'kept' : 'renamed';
  },
};

const INTERNAL = new BlockList();
for (const network of '0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.168.0.0/16 224.0.0.0/3 ::/127 fc00::/6'.split(
  ' ',
)) {
  const [address = '', bits] = network.split('/');
  INTERNAL.addSubnet(address, Number(bits), isIP(address) === 4 ? 'ipv4' : 'ipv6');
}

/** The text of an address that a mirror may fetch from, judged again by Node's own parser. */
export const ipAddress: Target<string> = {
  seeds: ['11.0.0.1', '172.32.0.1', '::ffff:126.0.0.1', '64:ff9b::b00:1', '2a00::1', 'fe80::1%a'],
  mutate: textMutator(['10', '127', '192.168', '::', 'ffff:', '7f00', 'fc00']),
  check(text) {
    const address = publicAddress(text);
    if (address === undefined) return 'refused';
    for (const spelling of [text, address])
      assert.ok(
        !INTERNAL.check(spelling, isIP(spelling) === 4 ? 'ipv4' : 'ipv6'),
        'It is internal',
      );
    assert.ok(publicAddress(address) === address, 'The canonical form is read as another');
    return 'public';
  },
};

const VARIABLES = ['BUZZ_MEDIA_BASE_URL', 'BUZZ_MEDIA_MEMBERS', 'BUZZ_MEDIA_COMMUNITY_ID'];

/** A case is the values of the variables, with `|` between them. */
export const settings: Target<string> = {
  seeds: [
    `https://media.example:8443/a/media|${NPUB}, ${HASH}|01234567-89ab-cdef-0123-456789abcdef`,
    'http://[::1]/media|anyone',
    `http://localhost/media|${NSEC}`,
  ],
  mutate: textMutator(['|', 'a:b@', '/media']),
  check(text) {
    const values = text.split('|');
    const variables = Object.fromEntries(VARIABLES.map((name, at) => [name, values[at]]));
    try {
      const [community] = readCommunities(new Environment(variables), { host: '::1', port: 1 });
      assert.ok(community && new URL(community.baseUrl).pathname.endsWith('/media'));
      if (typeof community.members !== 'string')
        for (const key of community.members) assert.match(key, /^[\da-f]{64}$/);
      return 'accepted';
    } catch (error) {
      if (!(error instanceof SettingError)) throw error;
      assert.ok(!error.message.includes(NSEC.slice(0, 20)), 'The error repeats a private key');
      return 'refused';
    }
  },
};

const LOG = `Input #0, matroska,webm, from 'a':
  Metadata:
    LOCATION        : +45.7+004.8/
  Duration: 00:00:01.50, start: 0.000000, bitrate: 9 kb/s
  Stream #0:0[0x1](und): Video: hevc (Main 10), yuv420p10le(tv, bt2020nc/bt2020/smpte2084, top first), 16x16
    Side data:
      DOVI configuration record: compatibility id: 0
  Stream #0:1: Audio: opus, 48000 Hz
`;

/** ffmpeg copies a file's tags into the log that this reads. */
export const ffmpegLog: Target<string> = {
  seeds: [LOG],
  mutate: textMutator(['\n  ', 'Stream #0:', 'Metadata:\n']),
  check(log) {
    const { streams, seconds = 0 } = readProbe(log);
    assert.ok(seconds >= 0, 'The duration is no number');
    for (const { width, height } of streams.map(pictureOf)) assert.ok(width >= 0 && height >= 0);
    return streams.length > 0 ? 'streams' : 'no stream';
  },
};
