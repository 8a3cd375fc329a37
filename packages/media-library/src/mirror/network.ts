import dns from 'node:dns/promises';
import { connect, type Socket } from 'node:net';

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
