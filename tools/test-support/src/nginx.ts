import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import type {
  ClientRequest,
  IncomingHttpHeaders,
  IncomingMessage,
  OutgoingHttpHeaders,
} from 'node:http';
import { request } from 'node:https';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { repositoryRoot } from './paths.ts';
import { freePort, TestProcess } from './processes.ts';
import { scratchFolder } from './scratch.ts';

const SELF_SIGNED =
  'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=test -addext subjectAltName=DNS:media.test,IP:127.0.0.1';

interface Answer {
  status: number | undefined;
  headers: IncomingHttpHeaders;
  bytes: Buffer;
  json: unknown;
}

interface Nginx {
  port: number;
  ca: Buffer;
  begin: (method: string, path: string, headers?: OutgoingHttpHeaders) => ClientRequest;
  call: (
    method: string,
    path: string,
    headers?: OutgoingHttpHeaders,
    body?: Uint8Array | string,
  ) => Promise<Answer>;
  logs: () => string;
}

function substituted(replacements: Record<string, string>): string {
  let text = readFileSync(join(repositoryRoot, 'deploy/nginx.conf'), 'utf8');
  for (const [shipped, own] of Object.entries(replacements)) {
    if (!text.includes(shipped)) throw new Error(`nginx.conf no longer says "${shipped}".`);
    text = text.replaceAll(shipped, own);
  }
  return text;
}

/** The shipped configuration with other ports and paths. `onDone` is given what undoes it. */
export async function startNginx(
  { media, relay }: { media: string; relay: string },
  onDone: (undo: () => unknown) => void,
): Promise<Nginx> {
  const folder = scratchFolder(onDone);
  execFileSync('openssl', SELF_SIGNED.split(' '), { cwd: folder, stdio: 'pipe' });
  const ca = readFileSync(join(folder, 'fullchain.pem'));
  const port = await freePort();
  const configuration = substituted({
    'listen 443': `listen 127.0.0.1:${port}`,
    'listen [::]:443': `listen unix:${folder}/unused`,
    'server 127.0.0.1:3000;': `server ${media};`,
    'server 127.0.0.1:5000;': `server ${relay};`,
    '/etc/nginx/tls': folder,
    '/var/log/nginx': folder,
    '/run/': `${folder}/`,
  });
  const file = join(folder, 'nginx.conf');
  writeFileSync(file, configuration);
  const nginx = new TestProcess('nginx', ['-e', 'stderr', '-c', file, '-g', 'daemon off;']);
  onDone(() => nginx.stop());
  // It writes this file once it listens.
  while (!existsSync(join(folder, 'nginx.pid'))) {
    if ((nginx.child.exitCode ?? nginx.child.signalCode) !== null)
      throw new Error(`nginx did not start: ${nginx.stderr}`);
    await setTimeout(10);
  }

  const begin: Nginx['begin'] = (method, path, headers = {}) =>
    request({
      host: '127.0.0.1',
      port,
      ca,
      servername: 'media.test',
      agent: false,
      method,
      path,
      headers: { host: 'media.test', ...headers },
    });
  return {
    port,
    ca,
    begin,
    call: (method, path, headers, body) => answerTo(begin(method, path, headers).end(body)),
    logs: () =>
      ['access.log', 'error.log'].map((name) => readFileSync(join(folder, name), 'utf8')).join('') +
      nginx.stderr,
  };
}

export async function answerTo(sent: ClientRequest): Promise<Answer> {
  const [response] = (await once(sent, 'response')) as [IncomingMessage];
  const bytes = await buffer(response);
  const isJson = response.headers['content-type']?.includes('json');
  return {
    status: response.statusCode,
    headers: response.headers,
    bytes,
    json: isJson ? JSON.parse(bytes.toString()) : undefined,
  };
}
