import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { restart, serve } from '../../test/servers.ts';
import { clientOf, someone } from '../../test/users.ts';
import { describeInChromium, extensionFor, note } from '../../test/visits.ts';
import { wiretap } from '../../test/wiretap.ts';

const isUpload = ({ method, path }) => method === 'PUT' && path === '/upload';
const notes = (count) => Array.from({ length: count }, (_, n) => note(`note ${n}`, `${n}.txt`));

function gate() {
  let open;
  return Object.assign(new Promise((resolve) => (open = resolve)), { open });
}

const asksBeforeLeaving = (page) =>
  page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));

describeInChromium((visit) => {
  test('files added while the server is away wait, and go by themselves after its restart', async () => {
    const server = await serve();
    const { page, pick, sees, cards } = await visit(server.url);
    await pick(note('first'));
    await cards.waitFor();
    await server.command.stop('SIGKILL');
    await pick('refused/photo-with-gps.jpg', 'video.mp4', 'lossy.webp', 'palette.png');
    await sees('The server is not answering');
    expect(await asksBeforeLeaving(page)).toBe(true);
    await restart(server);
    await sees('Uploaded 5 of 5 files');
    expect(await page.locator('main').innerText()).not.toContain('not answering');
    expect(await asksBeforeLeaving(page)).toBe(false);
  });

  test('a frozen server is noticed and waited for', async () => {
    const server = await serve();
    const before = (page) => page.clock.install();
    const { page, pick, sees, cards, button } = await visit(server.url, { before });
    await pick(note('first'));
    await cards.waitFor();
    server.command.child.kill('SIGSTOP');
    await pick(note('second', 'second.txt'));
    while (!(await button('Retry all').isVisible())) await page.clock.fastForward(10_000);
    await sees('The server is not answering');
    server.command.child.kill('SIGCONT');
    await sees('Uploaded 2 of 2 files');
    expect(await cards.count()).toBe(2);
  });

  test('“Retry all” sends every file that failed', async () => {
    let isBroken = true;
    const tap = await wiretap([await serve()], (sent, pass) =>
      isBroken && isUpload(sent) ? { status: 500 } : pass(),
    );
    const { pick, sees, press, cards } = await visit(tap.url);
    await pick(...notes(4));
    await sees('4 failed');
    isBroken = false;
    await press('Retry all');
    await sees('Uploaded 4 of 4 files');
    expect(await cards.count()).toBe(4);
  });

  test('a double click cancels one upload, which is not published although it had arrived', async () => {
    const [server, stored, answers] = [await serve(), gate(), gate()];
    const tap = await wiretap([server], async (sent, pass) => {
      const answer = await pass();
      if (isUpload(sent) && String(sent.body) === 'note 0') stored.open();
      return isUpload(sent) ? answers.then(() => answer) : answer;
    });
    const { pick, press, sees, row, button } = await visit(tap.url, extensionFor(someone));
    await press('Use my extension');
    await pick(...notes(3));
    await Promise.all([stored, row('0.txt').getByText('Storing').waitFor()]);
    await button('Cancel 0.txt').dblclick();
    answers.open();
    await sees('Uploaded 2 of 2 files');
    const listed = await clientOf(someone, server).list();
    expect(new Set(listed.map(({ name }) => name))).toEqual(new Set(['1.txt', '2.txt']));
  });

  test('a large upload that is cut goes on from where it was, also after a reload', async () => {
    const file = {
      name: 'large.bin',
      mimeType: '',
      buffer: Buffer.concat([Buffer.alloc(8), randomBytes(24e6)]),
    };
    const [offsets, halfway] = [[], gate()];
    let isReloaded = false;
    const tap = await wiretap([await serve()], async (sent, pass) => {
      if (sent.method !== 'PATCH') return pass();
      const offset = Number(sent.headers['upload-offset']);
      offsets.push(offset);
      if (offset > 12e6 && !isReloaded) return new Promise(() => halfway.open(offset));
      if (offsets.length > 1) return pass();
      const headers = { ...sent.headers, 'content-length': 3e6 };
      await pass({ ...sent, headers, body: sent.body.subarray(0, 3e6) });
      return undefined;
    });
    const { page, pick, cards } = await visit(tap.url);
    await pick(file);
    const reached = await halfway;
    expect(offsets).toContain(3e6);
    const before = offsets.length;
    await page.reload();
    isReloaded = true;
    await pick(file);
    await cards.waitFor();
    expect(offsets[before]).toBe(reached);
  });
});
