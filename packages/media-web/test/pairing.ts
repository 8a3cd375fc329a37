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
  const [make, copy] = [source.button('Make a new key and link'), source.button('Copy as text')];
  await make.or(copy).waitFor();
  if (await make.isVisible()) await make.click();
  return source.copy('Copy as text');
}

export async function paste(target, uri) {
  await target.press('Receive a key');
  await target.page.getByLabel('Pairing code').fill(uri);
  await target.press('Connect');
}

export async function pickFile({ page, press }, button, buffer) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(button)]);
  await chooser.setFiles({ name: 'file', mimeType: '', buffer });
}

export async function typePassphrase({ page, press }, passphrase, button) {
  await page.locator('input[type=password]').first().waitFor();
  for (const input of await page.locator('input[type=password]').all())
    await input.fill(passphrase);
  await press(button);
}

export async function importText({ page, press }, text) {
  await press('Import a key');
  await page.getByLabel('Key or signer address').fill(text);
  await press('Import');
}
