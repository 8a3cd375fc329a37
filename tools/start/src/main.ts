import { startService } from './service.ts';

function whatToTry(mediaUrl: string, relayUrl: string): string {
  const server = mediaUrl === 'http://localhost:3000' ? '' : ` --server ${mediaUrl}`;
  const relay = relayUrl === 'ws://127.0.0.1:5000' ? '' : ` --relay ${relayUrl}`;
  return `
  Media server  ${mediaUrl}
  Pair relay    ${relayUrl}

  In another terminal, upload a photo that says where it was taken. It is cleaned first:

    npx buzz-media upload fixtures/refused/phone.heic${server}

  Move a throwaway key between two terminals:

    npx buzz-pair source${relay}
    npx buzz-pair target --show-secret

  Ctrl-C stops both services.
`;
}

const media = startService('@buzz/media-server');
const relay = startService('@buzz/pair-relay');
const exits = [media.exited, relay.exited];

function stopBoth(): void {
  media.signal('SIGTERM');
  relay.signal('SIGTERM');
}

process.on('SIGINT', stopBoth).on('SIGTERM', stopBoth).on('SIGHUP', stopBoth);

void Promise.all([media.listening, relay.listening]).then(
  ([{ url, baseUrls = [] }, { url: relayUrl }]) => {
    console.log(whatToTry(new URL(baseUrls[0] ?? url).origin, relayUrl));
  },
);

process.exitCode = await Promise.race(exits);
stopBoth();
await Promise.all(exits);
