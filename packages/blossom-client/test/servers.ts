import { repositoryRoot, scratchFolder, TestProcess } from '@buzz/test-support';
import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** The built server. `onDone` is such as `afterAll`. */
export async function mediaServer(onDone, settings = {}) {
  const env = {
    BUZZ_MEDIA_BIND_ADDR: '127.0.0.1:0',
    BUZZ_MEDIA_DATA_DIR: scratchFolder(onDone),
    ...settings,
  };
  const main = join(repositoryRoot, 'services/media-server/dist/main.js');
  const command = new TestProcess(process.execPath, [main], { env });
  onDone(() => command.stop('SIGKILL'));
  const [, url] = await command.waitFor(/"url":"([^"]+)"/);
  return { url, command, env: { ...env, BUZZ_MEDIA_BIND_ADDR: new URL(url).host } };
}

/** For what our own server never does. */
export async function otherServer(handle) {
  const server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/**
 * Stands before a server, and records each request as `{ line, headers, pieces, status }`. A hook that
 * gives true has dealt with the request, or the answer, itself.
 */
export async function wiretap(target, { onRequest, onPiece, onAnswer, keepsBodies = true } = {}) {
  const requests = [];
  const url = await otherServer((request, response) => {
    const { method, headers } = request;
    const { pathname, search } = new URL(request.url, target);
    const seen = { line: `${method} ${pathname}`, headers, pieces: [] };
    requests.push(seen);
    if (onRequest?.(seen, response)) return;
    const onward = forward(target + pathname + search, {
      method,
      headers: { ...headers, host: new URL(target).host },
      agent: false,
    });
    onward.on('error', () => response.destroy());
    response.on('close', () => onward.destroy());
    const passBack = async (answer) => {
      seen.status = answer.statusCode;
      if (await onAnswer?.(seen, response)) return;
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    };
    onward.on('response', (answer) => void passBack(answer));
    request.pipe(onward);
    request.on('data', (piece) => {
      if (keepsBodies) seen.pieces.push(piece);
      onPiece?.(piece, request.socket);
    });
  });
  return { url, requests, lines: () => requests.map(({ line }) => line) };
}

/** As a server from before `/info` would. */
export const hideInfo = ({ line }, response) =>
  line === 'GET /info' && !!response.writeHead(404).end();
