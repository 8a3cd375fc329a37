import type { RequestListener } from 'node:http';
import { relayInformation, type RelayLimits } from '@buzz/pairing-core/relay';

const NIP_11_TYPE = 'application/nostr+json';

// Nothing here is worth keeping a socket for, and NIP-11 must be readable from any page.
const COMMON_HEADERS = {
  Connection: 'close',
  Vary: 'Accept',
  'Access-Control-Allow-Origin': '*',
  'Access-Control-Allow-Headers': '*',
  'Access-Control-Allow-Methods': 'GET, HEAD, OPTIONS',
};

/** Answers the requests that do not ask for a WebSocket, on any path. */
export function answerHttp(limits: RelayLimits): RequestListener {
  const information = JSON.stringify(relayInformation(limits));
  return ({ method, headers }, response) => {
    const answer = (status: number, own: Record<string, string>, body?: string): void => {
      response.writeHead(status, { ...COMMON_HEADERS, ...own }).end(body);
    };
    if (method === 'OPTIONS') {
      answer(204, {});
    } else if (method !== 'GET' && method !== 'HEAD') {
      answer(405, { Allow: COMMON_HEADERS['Access-Control-Allow-Methods'] });
    } else if (headers.accept?.includes(NIP_11_TYPE)) {
      answer(200, { 'Content-Type': NIP_11_TYPE }, information);
    } else {
      answer(
        426,
        { Upgrade: 'websocket', 'Content-Type': 'text/plain' },
        'This is a Nostr pairing relay. Connect with a WebSocket. A proxy must pass on the Upgrade header.\n',
      );
    }
  };
}
