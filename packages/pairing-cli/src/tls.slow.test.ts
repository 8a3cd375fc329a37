import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createServer } from 'node:tls';
import { hasProgram, scratchFolder } from '@buzz/test-support';
import { expect, it, onTestFinished } from 'vitest';
import { buzzPair, KEY, uriOf } from '../test/commands.ts';
import { startOurRelay } from '../test/relays.ts';

const NEW_CERTIFICATE =
  'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=relay ' +
  '-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem';

it.skipIf(!hasProgram('openssl'))(
  'pairs over wss://, and only with a trusted certificate',
  async (context) => {
    const folder = scratchFolder(onTestFinished);
    execFileSync('openssl', NEW_CERTIFICATE.split(' '), { cwd: folder, stdio: 'pipe' });
    const [key, cert] = ['key.pem', 'cert.pem'].map((name) => readFileSync(join(folder, name)));
    const relay = await startOurRelay();
    const proxy = createServer({ key, cert }, (near) => {
      pipeline(near, connect(Number(new URL(relay.url).port), '127.0.0.1'), near, () => {});
    });
    onTestFinished(async () => {
      proxy.close();
      await relay.stop();
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    const url = `wss://127.0.0.1:${(proxy.address() as AddressInfo).port}/pair`;

    const trust = { NODE_EXTRA_CA_CERTS: join(folder, 'cert.pem') };
    const args = ['source', '--relay', url, '--nsec', KEY.nsec];
    const [source, wary] = [buzzPair(context, args, 'y\n', trust), buzzPair(context, args, 'y\n')];
    const target = buzzPair(
      context,
      ['target', await uriOf(source), '--show-secret'],
      'y\n',
      trust,
    );
    expect(await Promise.all([source.exited, target.exited, wary.exited])).toEqual([0, 0, 1]);
    expect(target.stdout).toBe(`${KEY.nsec}\n`);
    expect(wary.stderr).toMatch(new RegExp(`${url} is unreachable \\(self.signed certificate`));
  },
);
