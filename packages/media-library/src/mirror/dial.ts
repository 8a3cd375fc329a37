import dns from 'node:dns/promises';
import { once } from 'node:events';
import { addAbortSignal } from 'node:stream';
import { connect, isIP, type Socket } from 'node:net';
import os from 'node:os';
import { connect as startTls } from 'node:tls';
import { publicAddress } from './public-address.ts';

/** All that a mirror request does to the outside world. */
export interface MirrorNetwork {
  /** Every IP address of a name. For an unknown name it may reject or give none. */
  resolve(hostname: string): Promise<string[]>;
  /** Starts a TCP connection to an IP address that has passed the guard. */
  connect(address: string, port: number): Socket;
  /** Certificates in PEM to trust in place of Node's. */
  ca?: string;
}

export const systemNetwork: MirrorNetwork = {
  // Not `lookup`, which would let a slow name server tie up the threads that the store needs.
  async resolve(hostname) {
    const families = [dns.resolve4(hostname), dns.resolve6(hostname)];
    return (await Promise.all(families.map((answer) => answer.catch(() => [])))).flat();
  },
  connect: (host, port) => connect({ host, port }),
};
import { MirrorRefused } from '../refused.ts';

const CONNECT_MS = 5000;

/** Connects to the host of a URL, at an address that was judged public. `signal` destroys the socket. */
export async function dial(url: URL, network: MirrorNetwork, signal: AbortSignal): Promise<Socket> {
  // The URL parser has already turned each spelling of an address into the usual one.
  const host = url.hostname.replace(/^\[(.*)\]$/, '$1');
  const answers = isIP(host) ? [host] : await resolve(host, network, signal);
  const addresses = answers.flatMap((answer) => publicAddress(answer) ?? []);
  const isGuarded = addresses.length < answers.length || (url.port && addresses.some(isOwn));
  if (isGuarded || addresses.length === 0) {
    // One answer for unknown names and for private ones, or it would tell which internal names exist.
    const message = `${url.host} is not a host on the public internet. Check the URL, or upload the file instead.`;
    throw new MirrorRefused('address_not_public', message);
  }

  const isSecure = url.protocol === 'https:';
  const socket = await connectToAny(
    addresses,
    Number(url.port || (isSecure ? 443 : 80)),
    network,
    signal,
  );
  if (!socket) throw new MirrorRefused('origin_failed', `${url.host} takes no connection.`);
  if (!isSecure) return socket;

  const servername = isIP(host) ? undefined : host.replace(/\.$/, '');
  const secured = startTls({ socket, host, servername, ca: network.ca, rejectUnauthorized: true });
  await once(addAbortSignal(signal, secured), 'secureConnect').catch(
    (cause: NodeJS.ErrnoException) => {
      const message = `No trusted TLS connection to ${url.host} could be made (${cause.code}).`;
      throw new MirrorRefused('origin_failed', message, { cause });
    },
  );
  return secured;
}

/** A firewall does not stand between this machine and itself, so only its web ports count as public. */
function isOwn(address: string): boolean {
  const interfaces = Object.values(os.networkInterfaces()).flat();
  return interfaces.some((own) => own && publicAddress(own.address) === address);
}

function resolve(host: string, network: MirrorNetwork, signal: AbortSignal): Promise<string[]> {
  signal.throwIfAborted();
  return new Promise((settle) => {
    const giveUp = (): void => settle([]);
    signal.addEventListener('abort', giveUp);
    network.resolve(host).then(settle, giveUp);
  });
}

async function connectToAny(
  addresses: string[],
  port: number,
  network: MirrorNetwork,
  signal: AbortSignal,
): Promise<Socket | undefined> {
  for (const address of addresses) {
    signal.throwIfAborted();
    const socket = addAbortSignal(signal, network.connect(address, port));
    const timer = setTimeout(() => socket.destroy(new Error('No answer')), CONNECT_MS);
    const isConnected = await once(socket, 'connect').then(
      () => true,
      () => false,
    );
    clearTimeout(timer);
    if (isConnected) return socket;
  }
  return undefined;
}
