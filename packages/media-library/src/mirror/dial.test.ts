import { hasProgram } from '@buzz/test-support';
import { execFileSync } from 'node:child_process';
import { createSocket } from 'node:dgram';
import dns from 'node:dns/promises';
import { once } from 'node:events';
import { createServer } from 'node:https';
import { describe, expect, onTestFinished, test } from 'vitest';
import { systemNetwork } from './dial.ts';
import { BLOB, internet, PUBLIC, PUBLIC_V6, sendBlob } from '../../test/internet.ts';

const [A, AAAA] = [1, 28];
const ZONE = {
  both: { [A]: '0b16212c', [AAAA]: '2a0f1234000000000000000000000001' },
  four: { [A]: '0b16212c' },
};

/** RFC 1035: the header, the question again, and at most one record, which points to its name. */
function dnsAnswer(query) {
  const nameEnd = query.indexOf(0, 12) + 1;
  const typeAndClass = query.subarray(nameEnd, nameEnd + 4);
  const data = ZONE[query.toString('latin1', 13, 17).toLowerCase()]?.[typeAndClass.readUInt16BE()];
  const length = (data?.length / 2).toString(16).padStart(4, '0');
  const parts = [
    query.toString('hex', 0, 2),
    `8180 0001 000${data ? 1 : 0} 0000 0000`,
    query.toString('hex', 12, nameEnd + 4),
    data ? `c00c ${typeAndClass.toString('hex')} 00000000 ${length} ${data}` : '',
  ];
  return Buffer.from(parts.join('').replaceAll(' ', ''), 'hex');
}

test('the default resolver gives both families, and one is enough', async () => {
  const server = createSocket('udp4').bind(0, '127.0.0.1');
  server.on('message', (query, { port, address }) => server.send(dnsAnswer(query), port, address));
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  dns.setServers([`127.0.0.1:${server.address().port}`]);

  expect(await systemNetwork.resolve('both.test')).toEqual([PUBLIC, PUBLIC_V6]);
  expect(await systemNetwork.resolve('four.test')).toEqual([PUBLIC]);
  expect(await systemNetwork.resolve('none.test')).toEqual([]);
});

describe.skipIf(!hasProgram('openssl'))('https', () => {
  test('the certificate must be trusted, and name the host of the URL', async () => {
    const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -subj /CN=test -addext subjectAltName=DNS:origin.test,IP:${PUBLIC}`;
    const pem = execFileSync('openssl', request.split(' '), { encoding: 'utf8', stdio: 'pipe' });
    const names = { 'other.test': [PUBLIC], 'origin.test.': [PUBLIC] };
    const web = await internet(sendBlob, names, createServer({ key: pem, cert: pem }));
    const trusting = { network: { ...web.network, ca: pem } };

    for (const host of ['origin.test', 'origin.test.', PUBLIC]) {
      expect(await web.download(`https://${host}/`, trusting)).toEqual(BLOB);
    }
    expect(web.dialled).toEqual(Array(3).fill(`${PUBLIC} 443`));
    expect(web.requests[0].socket.servername).toBe('origin.test');

    expect(await web.refusal('https://other.test/', trusting)).toBe(
      'origin_failed: No trusted TLS connection to other.test could be made (ERR_TLS_CERT_ALTNAME_INVALID).',
    );
    expect(await web.refusal('https://origin.test/')).toMatch(/SELF_SIGNED_CERT/);
    expect(web.requests).toHaveLength(3);
    expect(web.isDisconnected()).toBe(true);
  });
});
