import { get as getHttp, type IncomingMessage } from 'node:http';
import { get as getHttps } from 'node:https';
import { json } from 'node:stream/consumers';
import type { SendOptions } from '@buzz/pairing-client';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { getProxyForUrl } from 'proxy-from-env';
import { WebSocket } from 'ws';

// By default ws would buffer 100 MB from a relay, and keep the process for 30 s after a dead one.
const SOCKET_OPTIONS = { maxPayload: 128 * 1024, closeTimeout: 1000 };

const LOOPBACK_HOST = /^(127\.[\d.]+|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost\.?)$/;

/** Whether the URL names this machine, wherever it is read. */
export const isLoopback = (url: string): boolean => LOOPBACK_HOST.test(new URL(url).hostname);

/** A tunnel through HTTPS_PROXY for wss://, or HTTP_PROXY for ws://, unless NO_PROXY has the host. */
function agentFor(url: string): HttpsProxyAgent<string> | undefined {
  const proxy = getProxyForUrl(url.replace(/^ws/i, 'http'));
  return proxy ? new HttpsProxyAgent(proxy) : undefined;
}

export class RelaySocket extends WebSocket {
  constructor(url: string) {
    super(url, { ...SOCKET_OPTIONS, agent: agentFor(url) });
  }
}

/** Node 20's own `fetch` knows no proxy. */
export const fetchRelayInformation: NonNullable<SendOptions['fetch']> = async (url, request) => {
  const get = /^https/i.test(url) ? getHttps : getHttp;
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    get(url, { ...request, agent: agentFor(url) }, resolve).on('error', reject);
  });
  return { json: () => json(response) };
};
