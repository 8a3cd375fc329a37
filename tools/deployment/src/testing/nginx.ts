import { freePort, repositoryRoot, scratchFolder, TestProcess } from '@buzz/test-support';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:https';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { vi } from 'vitest';

const SELF_SIGNED =
  'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=test -addext subjectAltName=DNS:media.test,IP:127.0.0.1';

function substituted(replacements) {
  let text = readFileSync(join(repositoryRoot, 'deploy/nginx.conf'), 'utf8');
  for (const [shipped, own] of Object.entries(replacements)) {
    if (!text.includes(shipped)) throw new Error(`nginx.conf no longer says "${shipped}".`);
    text = text.replaceAll(shipped, own);
  }
  return text;
}

/** The shipped configuration with other ports and paths. `onDone` is given what undoes it. */
export async function startNginx({ media, relay }, onDone) {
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
  await vi.waitUntil(() => nginx.child.exitCode !== null || existsSync(join(folder, 'nginx.pid')), {
    timeout: 30_000,
    interval: 10,
  });
  if (nginx.child.exitCode !== null) throw new Error(`nginx did not start: ${nginx.stderr}`);

  const begin = (method, path, headers = {}) =>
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

export async function answerTo(sent) {
  const [response] = await once(sent, 'response');
  const bytes = await buffer(response);
  const isJson = response.headers['content-type']?.includes('json');
  return {
    status: response.statusCode,
    headers: response.headers,
    bytes,
    json: isJson ? JSON.parse(bytes) : undefined,
  };
}
