import { startService, type Service } from './service.ts';

function whatToTry(mediaUrl: string, relayUrl: string): string {
  const server = mediaUrl === 'http://localhost:3000' ? '' : ` --server ${mediaUrl}`;
  const option = relayUrl === 'ws://127.0.0.1:5000' ? '' : ` --relay ${relayUrl}`;
  return `
  Media server  ${mediaUrl}
  Pair relay    ${relayUrl}

  Open ${mediaUrl} and drop a photo on the page.

  Or, in another terminal, upload a photo that says where it was taken. It is cleaned first:

    npx buzz-media upload fixtures/refused/phone.heic${server}

  Move a throwaway key between two terminals:

    npx buzz-pair source${option}
    npx buzz-pair target --show-secret

  Ctrl-C stops both services.
`;
}

/** The page meets other devices at this relay, unless the operator has named one or put a proxy in front. */
function mediaSettings(relayUrl: string): NodeJS.ProcessEnv {
  const { BUZZ_MEDIA_PAIR_RELAY_URL, BUZZ_MEDIA_BASE_URL, BUZZ_MEDIA_COMMUNITIES } = process.env;
  const isConfigured = BUZZ_MEDIA_PAIR_RELAY_URL || BUZZ_MEDIA_BASE_URL || BUZZ_MEDIA_COMMUNITIES;
  return isConfigured ? process.env : { ...process.env, BUZZ_MEDIA_PAIR_RELAY_URL: relayUrl };
}

const relay = startService('@buzz/pair-relay');
const services: Service[] = [relay];

function stopAll(): void {
  for (const service of services) service.signal('SIGTERM');
}

process.on('SIGINT', stopAll).on('SIGTERM', stopAll).on('SIGHUP', stopAll);
// npm passes a signal only to the shell between it and this process, which then just ends.
const shell = process.ppid;
setInterval(() => process.ppid !== shell && stopAll(), 500).unref();

const listeningAt = (await Promise.race([relay.listening, relay.exited.then(() => undefined)]))
  ?.url;
if (listeningAt) {
  const media = startService('@buzz/media-server', mediaSettings(listeningAt));
  services.push(media);
  void media.listening.then(({ url, baseUrls = [] }) => {
    console.log(whatToTry(new URL(baseUrls[0] ?? url).origin, listeningAt));
  });
}

const exits = services.map(({ exited }) => exited);
process.exitCode = await Promise.race(exits);
stopAll();
await Promise.all(exits);
