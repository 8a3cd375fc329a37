// The page in headless Chromium, with its server on this machine. Each visit is a first one.
import { hasProgram, hasSharedFolder, scratchFolder, sharedPath } from '@buzz/test-support';
import { launchChromium } from '@buzz/test-support/chromium';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bench } from '../comparison.ts';
import { renewVideo, reportOf, writeVideo } from '../large-files.ts';
import { tokenOfNextUploader } from '../load/uploads.ts';
import { makePhoto, variantsOf } from '../samples.ts';
import { startBaseline, startMediaServer } from '../servers.ts';

/** From the choice of the files until the page says that all are uploaded. */
const TIME_THE_PAGE = `window.timing = new Promise((resolve, reject) => {
  addEventListener('change', ({ target, timeStamp }) => {
    const { length } = target.files;
    new MutationObserver(() => {
      const summary = document.querySelector('.summary h2')?.textContent ?? '';
      if (summary.startsWith('Uploaded ' + length + ' of')) resolve(performance.now() - timeStamp);
      if (document.querySelector('.failure, .consent')) reject(new Error(document.body.innerText));
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
  }, true);
}), 0`;

const TIME_BARE_FETCH = `document.body.innerHTML = '<input id="files" type="file" multiple>';
window.timing = new Promise((resolve, reject) => {
  addEventListener('change', ({ target, timeStamp }) => {
    const put = async (body) => (await fetch('/', { method: 'PUT', body })).json();
    Promise.all([...target.files].map(put)).then(() => resolve(performance.now() - timeStamp), reject);
  });
}), 0`;

const LOADED_AT = `performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd`;

export async function usePage(bench: Bench): Promise<void> {
  if (!hasProgram('chromium') || !hasProgram('ffmpeg'))
    return bench.skip('it needs chromium and ffmpeg');
  const folder = scratchFolder(bench.onDone);
  const { url } = await startMediaServer(bench);
  const bare = await startBaseline(bench, 'writer', { STORE: 'large' });
  const authorization = await tokenOfNextUploader({ verb: 'list' });
  const browser = await launchChromium();
  bench.onDone(() => browser.close());

  /** Without files, it times the load. */
  async function visit(address: URL, script: string, paths?: string[]): Promise<number> {
    const extraHTTPHeaders = address === url ? undefined : { authorization };
    const page = await browser.newPage({ extraHTTPHeaders });
    try {
      await page.goto(address.href);
      if (!paths) return await page.evaluate<number>(script);
      await page.evaluate(script);
      await page.locator('#files').setInputFiles(paths);
      return await page.evaluate<number>('timing');
    } finally {
      await page.close();
    }
  }

  await bench.compare(
    { work: "The page's first load", baseline: 'A page of one line', unit: 'ms' },
    () => visit(url, LOADED_AT),
    () => visit(bare.url, LOADED_AT),
  );

  /** `renew` makes the files new to the server, and gives their paths. */
  async function compareDrop(what: string, renew: () => string[]): Promise<void> {
    const paths = renew();
    await bench.compare(
      {
        work: `The page, from drop to link: ${what}`,
        baseline: '`fetch` to a synced file',
        unit: 'ms',
        maxRounds: 3,
      },
      () => visit(url, TIME_THE_PAGE, paths).finally(renew),
      () => visit(bare.url, TIME_BARE_FETCH, paths),
    );
  }
  const save = (name: string, bytes: Buffer): string => {
    writeFileSync(join(folder, name), bytes);
    return join(folder, name);
  };
  const nextVariant = variantsOf(await makePhoto({ isTurnedP3: true }));
  const newPhoto = (): Buffer => Buffer.concat(nextVariant());

  await compareDrop('a 12 MP photo', () => [save('a.jpg', newPhoto())]);
  if (hasSharedFolder)
    await compareDrop('a 12 MP HEIC', () => [sharedPath('corpus', 'heif', 'iphone15pro-gps.heic')]);
  await compareDrop('a PDF of 500 pages', () => [save('a.pdf', reportOf([newPhoto()]))]);
  const video = join(folder, 'a.mp4');
  writeVideo(video);
  await compareDrop('a 200 MB video', () => {
    renewVideo(video);
    return [video];
  });
  await compareDrop('50 photos', () =>
    Array.from({ length: 50 }, (_, index) => save(`${index}.jpg`, newPhoto())),
  );
}
