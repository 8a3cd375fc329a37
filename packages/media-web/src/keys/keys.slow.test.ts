import { readFileSync } from 'node:fs';
import { decode, npubEncode } from 'nostr-tools/nip19';
import { decrypt } from 'nostr-tools/nip49';
import { getPublicKey } from 'nostr-tools/pure';
import { expect, test } from 'vitest';
import { newUser } from '../../test/users.ts';
import { serve } from '../../test/servers.ts';
import { describeInChromium, extensionFor } from '../../test/visits.ts';

const PASSPHRASE = 'cörrect horse ';

describeInChromium((visit) => {
  test('a key made here can be backed up, and locked with a passphrase', async () => {
    const { page, pick, cards, press, sees, npub, stored } = await visit((await serve()).url);
    await pick('photo.jpg');
    await cards.waitFor();
    await sees('saved unencrypted in this browser');
    await press('Manage keys');
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      press('Download a backup'),
    ]);
    const nsec = readFileSync(await download.path(), 'utf8').trim();
    expect(npubEncode(getPublicKey(decode(nsec).data))).toBe(await npub());

    await press('Set a passphrase');
    await page.getByLabel('Passphrase', { exact: true }).fill(PASSPHRASE);
    await page.getByLabel('The same again').fill('something else');
    await press('Save');
    await sees('The two passphrases differ');
    await page.getByLabel('The same again').fill(PASSPHRASE);
    await press('Save');
    await sees('under your passphrase');
    expect(await stored()).not.toContain(nsec);
    expect(decrypt(/ncryptsec1\w+/.exec(await stored())[0], PASSPHRASE)).toEqual(decode(nsec).data);

    await page.reload();
    await pick('lossy.webp');
    await sees('Waiting for you to unlock your key');
    await page.getByLabel('Passphrase').fill('wrong');
    await press('Unlock');
    await sees('The passphrase does not open this key');
    await page.getByLabel('Passphrase').fill(PASSPHRASE);
    await press('Unlock');
    await cards.nth(1).waitFor();
  });

  test('two tabs share a key, and a new key leaves the old one within reach', async () => {
    const server = await serve();
    const { page, press, npub, pick, cards, sees } = await visit(server.url);
    const other = await page.context().newPage();
    await other.goto(server.url);
    await page.bringToFront();
    await pick('photo.jpg');
    await cards.waitFor();
    const first = await npub();
    expect(await other.locator('.npub').getAttribute('title')).toBe(first);

    await press('Manage keys');
    await press('Make a new key');
    await page.reload();
    await sees('What you upload appears here');
    expect(await npub()).not.toBe(first);
    await press('Manage keys');
    await page.getByRole('listitem').filter({ hasText: 'In use' }).getByText('Forget').click();
    await sees('never list or delete them again');
    await press('Forget it');
    await cards.waitFor();
    expect(await npub()).toBe(first);
  });

  test('a browser that keeps nothing still uploads, and says where the key is', async () => {
    const block = () => Object.defineProperty(window, 'localStorage', { get: () => null.blocked });
    const before = (page) => page.addInitScript(block);
    const { pick, cards, sees } = await visit((await serve()).url, { before });
    await pick('photo.jpg');
    await sees('only in this tab’s memory');
    expect(await cards.innerText()).toContain('photo.jpg');
  });

  test('an extension signs, is remembered, may decline, and cannot be linked', async () => {
    const user = newUser();
    let isDeclining = true;
    const extension = extensionFor(user, ({ tags }) => {
      if (isDeclining && tags[0][1] === 'upload') throw new Error('not now');
    });
    const { page, pick, press, sees, cards, npub, button, stored } = await visit(
      (await serve()).url,
      extension,
    );
    await sees('asks your extension');
    await pick('photo.jpg');
    await sees('Your extension declined: not now');
    isDeclining = false;
    await press('Try again');
    await cards.waitFor();

    await page.reload();
    await cards.waitFor();
    expect(await npub()).toBe(npubEncode(user.pubkey));
    expect(await stored()).not.toContain('nsec');
    await sees('cannot link another device');
    expect(await button('Link another device').isDisabled()).toBe(true);
  });
});
