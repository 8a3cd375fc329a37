import { run, serve } from './servers.ts';

export const buzzPair = (...args) => run('packages/pairing-cli', [...args, '--json']);

export async function startRelay() {
  const relay = run('services/pair-relay', [], { BUZZ_PAIR_RELAY_BIND_ADDR: '127.0.0.1:0' });
  return (await relay.waitFor(/"url":"([^"]+)"/))[1];
}

export async function serveWithRelay() {
  const relay = await startRelay();
  return { ...(await serve({ BUZZ_MEDIA_PAIR_RELAY_URL: relay })), relay };
}

export const codeOn = ({ page }) => page.getByRole('img', { name: /^Code:/ }).textContent();

export async function invite(source) {
  await source.press('Link another device');
  return source.copy('Copy as text');
}

export async function paste(target, uri) {
  await target.press('Receive a key');
  await target.page.getByLabel('Pairing code').fill(uri);
  await target.press('Connect');
}
