// `buzz-media` with a server on this machine, against curl, which neither cleans nor hashes.
import { hasProgram, scratchFolder, TestProcess } from '@buzz/test-support';
import { randomBytes } from 'node:crypto';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createToken } from '@buzz/blossom-auth';
import { finalizeEvent, generateSecretKey, getPublicKey } from 'nostr-tools/pure';
import { timed, type Bench } from '../comparison.ts';
import { renewVideo, writeVideo } from '../large-files.ts';
import { makePhoto, variantsOf } from '../samples.ts';
import { startBaseline, startMediaServer } from '../servers.ts';
import { commandOf } from './commands.ts';

const NOTES = 100;

export async function transferByCommand(bench: Bench): Promise<void> {
  if (!hasProgram('curl') || !hasProgram('ffmpeg')) return bench.skip('it needs curl and ffmpeg');
  const cwd = scratchFolder(bench.onDone);
  const { url } = await startMediaServer(bench);
  const bare = await startBaseline(bench, 'writer', { STORE: 'large' });
  const key = generateSecretKey();
  const env = { BUZZ_PRIVATE_KEY: Buffer.from(key).toString('hex'), BUZZ_MEDIA_SERVER: url.href };
  const token = await createToken((event) => finalizeEvent(event, key), { verb: 'list' });

  let printed = '';
  const run = ([program = '', ...args]: string[]): Promise<number> =>
    timed(async () => {
      const command = new TestProcess(program, args, { cwd, env });
      if ((await command.exited) !== 0) throw new Error(`${program} failed: ${command.stderr}`);
      if (args.includes('upload')) printed = command.stdout.trim();
    });
  const ours = (...args: string[]): Promise<number> => run([...commandOf('buzz-media'), ...args]);
  const curl = (...args: string[]): Promise<number> =>
    run(['curl', '-fsS', '-H', `Authorization: ${token}`, '-H', 'Expect:', ...args]);

  async function compareUpload(
    what: string,
    name: string,
    renew: () => void,
    glob = name,
  ): Promise<void> {
    renew();
    await bench.compare(
      {
        work: `\`buzz-media upload\` of ${what}`,
        baseline: '`curl -T` to a synced file',
        unit: 'ms',
        maxRounds: 3,
      },
      () => ours('upload', name).finally(renew),
      () => curl('-T', glob, bare.url.href),
    );
  }

  const nextPhoto = variantsOf(await makePhoto({ isTurnedP3: true }));
  await compareUpload('a 12 MP photo', 'a.jpg', () =>
    writeFileSync(join(cwd, 'a.jpg'), Buffer.concat(nextPhoto())),
  );

  writeVideo(join(cwd, 'a.mp4'));
  await compareUpload('a 200 MB video', 'a.mp4', () => renewVideo(join(cwd, 'a.mp4')));
  const removeCopy = (): void => rmSync(join(cwd, 'copy'));
  await bench.compare(
    { work: '`buzz-media get` of that video', baseline: '`curl -o`', unit: 'ms', maxRounds: 3 },
    () => ours('get', '--out', 'copy', printed).finally(removeCopy),
    () => curl('-o', 'copy', printed).finally(removeCopy),
  );

  mkdirSync(join(cwd, 'notes'));
  const renewNotes = (): void => {
    for (let note = 1; note <= NOTES; note++)
      writeFileSync(join(cwd, 'notes', `${note}.txt`), randomBytes(5000).toString('base64'));
  };
  await compareUpload(`${NOTES} small files`, 'notes', renewNotes, `notes/[1-${NOTES}].txt`);
  await bench.compare(
    { work: '`buzz-media list` of all those files', baseline: '`curl`', unit: 'ms', maxRounds: 3 },
    () => ours('list'),
    () => curl(new URL(`list/${getPublicKey(key)}?limit=1000`, url).href),
  );
}
