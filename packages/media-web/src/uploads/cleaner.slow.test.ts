import { fixturePath, hasProgram, hasSharedFolder, sharedPath } from '@buzz/test-support';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { serve } from '../../test/servers.ts';
import { describeInChromium, note } from '../../test/visits.ts';
import { wiretap } from '../../test/wiretap.ts';

const bodiesIn = ({ requests }) =>
  requests.map(({ body }) => body).filter(({ length }) => length > 0);

describeInChromium((visit) => {
  test('a document is cleaned on the device, by code that is loaded only then', async () => {
    let scripts = '';
    const tap = await wiretap([await serve()], async (sent, pass) => {
      const answer = await pass({
        ...sent,
        headers: { ...sent.headers, 'accept-encoding': 'identity' },
      });
      if (sent.path.endsWith('.js')) scripts += answer.body;
      return answer;
    });
    const { pick, sees } = await visit(tap.url);
    await sees('Drop or paste');
    expect(/WebAssembly\./.exec(scripts)?.[0]).toBeUndefined();
    await pick('photo.jpg');
    await sees('Uploaded 1 of 1');
    expect(/DOMParser|PieceInfo/.exec(scripts)?.[0]).toBeUndefined();

    const drawing = '<svg xmlns="http://www.w3.org/2000/svg"><!-- Ada --><circle r="1"/></svg>';
    await pick(note(drawing, 'drawing.svg'));
    await sees('Uploaded 2 of 2');
    expect(String(bodiesIn(tap)[1])).toMatch(/^(?!.*Ada).*<circle/s);
  });

  test('what was erased from a WebP does not leave, which takes WebAssembly', async () => {
    const pixels = Buffer.from([0, 0, 255, 255, 255, 0, 255, 0, 0, 200, 0, 0, 90, 90, 9, 0]);
    const buffer = await sharp(pixels, { raw: { width: 4, height: 1, channels: 4 } })
      .webp({ lossless: true, exact: true })
      .toBuffer();
    expect(await sharp(buffer).raw().toBuffer()).toEqual(pixels);
    const tap = await wiretap([await serve()]);
    const { pick, cards } = await visit(tap.url);
    await pick({ name: 'erased.webp', mimeType: 'image/webp', buffer });
    await cards.waitFor();
    const sent = await sharp(bodiesIn(tap)[0]).raw().toBuffer();
    expect(sent.subarray(0, 4)).toEqual(pixels.subarray(0, 4));
    expect(new Set([4, 8, 12].map((at) => sent.readUInt32BE(at))).size).toBe(1);
  });

  test.skipIf(!hasProgram('ffmpeg'))(
    'a video that cannot be stripped here leaves only after a question',
    async () => {
      const avi = ['-v', 'error', '-i', fixturePath('video.mp4'), '-an', '-f', 'avi', '-'];
      const buffer = execFileSync('ffmpeg', avi);
      const tap = await wiretap([await serve()], (sent, pass) =>
        sent.method === 'PUT' ? { status: 422 } : pass(),
      );
      const { page, pick, sees, press } = await visit(tap.url);
      await pick({ name: 'old.avi', mimeType: 'video/x-msvideo', buffer });
      await sees('The server will see the original');
      expect(bodiesIn(tap)).toEqual([]);

      const answered = page.waitForResponse((answer) => answer.request().method() === 'PUT');
      await press('Send the original');
      await answered;
      expect(bodiesIn(tap)).toEqual([buffer]);
    },
  );

  test.skipIf(!hasSharedFolder)('comments get a remark, and a signed PDF a question', async () => {
    const paths = ['word-comments.docx', 'signed.pdf', 'latex-photo.pdf'].map((name) =>
      sharedPath('documents', 'real', name),
    );
    const tap = await wiretap([await serve()]);
    const { page, sees, row, press } = await visit(tap.url);
    await page.locator('#files').setInputFiles(paths);
    await sees('Uploaded 2 of 3');
    await sees('The metadata cannot be removed');
    expect(await row('word-comments.docx').locator('.remark').innerText()).toMatch(/comment/i);
    expect(await row('latex-photo.pdf').innerText()).toMatch(/Cleaned on this device. Removed/);
    expect(bodiesIn(tap)).toHaveLength(2);

    await press('Send with metadata');
    await row('signed.pdf').getByText('Sent as it is').waitFor();
    expect(bodiesIn(tap)[2].equals(readFileSync(paths[1]))).toBe(true);
  });
});
