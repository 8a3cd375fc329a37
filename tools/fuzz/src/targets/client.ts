// What the client reads from people and from servers.
import assert from 'node:assert/strict';
import {
  locateBlob,
  locateLink,
  parseServer,
} from '../../../../packages/blossom-client/dist/addresses.js';
import { errorIn, finalAnswer } from '../../../../packages/blossom-client/dist/answers.js';
import type { Connection } from '../../../../packages/blossom-client/dist/connection.js';
import { ownNameOf } from '../../../../packages/blossom-client/dist/download.js';
import { BlossomError } from '../../../../packages/blossom-client/dist/errors.js';
import { textMutator } from '../mutate/text.ts';
import { HASH } from './events.ts';
import { codeOf, type Target } from './target.ts';

const SERVER = new URL('https://media.example/app/');

function checkServer(server: URL): void {
  assert.match(server.href, /^https?:\/\/[^/@]+\/(?:[^?#]*\/)?$/);
}

export const address: Target<string> = {
  seeds: [
    'localhost:3000',
    'wss://media.example/app',
    `${HASH}.jpg`,
    `https://b.example/a/media/${HASH}.png?a#b`,
    'https://media.example/app/s/a-b_c',
  ],
  mutate: textMutator(['.thumb.jpg', 'a:b@', '/media/', '://']),
  check(text) {
    try {
      if (text.includes('/s/')) {
        const { id, server } = locateLink(text, SERVER);
        assert.match(id, /^[\w-]+$/);
        checkServer(server);
        return 'link';
      }
      if (text.length < HASH.length) {
        checkServer(parseServer(text));
        return 'server';
      }
      const { sha256, server } = locateBlob(text, SERVER);
      assert.match(sha256, /^[\da-f]{64}$/);
      checkServer(server);
      return 'blob';
    } catch (error) {
      return codeOf(error, BlossomError);
    }
  },
};

/** A case is a status, headers and a body, as in HTTP. */
export const answer: Target<string> = {
  seeds: [
    '429\nRetry-After:5\nX-Reason:a\n\n{"code":"a","problem":"b"}',
    '301\nLocation:/a\nRetry-After:2 Jan 2027 10:00 GMT\nDate:2 Jan 2027 09:00 GMT\n\n',
    '202\nContent-Type:application/x-ndjson\n\n{}\n{"status":422,"body":{"error":"a"}}\n',
    `200\nContent-Disposition:inline; filename="_.a"; filename*=UTF-8''%C3%A9.a\n\n`,
  ],
  mutate: textMutator(['null', '1e999']),
  async check(text) {
    const [head = '', content = ''] = text.split('\n\n');
    const field = (name: string): string | null =>
      head
        .split('\n')
        .find((line) => line.startsWith(`${name}:`))
        ?.slice(name.length + 1) ?? null;
    const headers = { get: field } as Headers;
    const status = Number.parseInt(head, 10) || 500;
    async function* body(): AsyncGenerator<Uint8Array> {
      yield await Promise.resolve(Buffer.from(content));
    }
    try {
      if (status === 200) {
        const connection: Partial<Connection> = { tell: () => Promise.resolve(headers) };
        return (await ownNameOf(connection as Connection, HASH, {})) ? 'name' : 'no name';
      }
      const error = await errorIn(
        await finalAnswer({ status, headers, body: body(), discard() {} }),
      );
      assert.ok(error.message.length > 0 && error.message.length <= 600, 'The message is odd');
      assert.ok((error.retryAfterSecs ?? 0) >= 0, 'The delay is no number');
      return error.kind;
    } catch (error) {
      return codeOf(error, BlossomError);
    }
  },
};
