import { toByteSource } from '@buzz/media-validation';
import { fixture, hasProgram } from '@buzz/test-support';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  closeSync,
  constants,
  existsSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { convertVideo } from './convert.ts';
import { ConversionInterrupted, runFfmpeg } from './process.ts';
import { convert, expectConverted, folder, save } from '../../test/videos.ts';

const hevc = fixture('refused/hevc.mp4');
const PATIENTLY = { timeout: 30_000 };

function script(text) {
  const path = save(`#!/bin/sh\n${text}\n`, 'sh');
  chmodSync(path, 0o700);
  return path;
}

function isRunning(pid) {
  try {
    return !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ');
  } catch {
    return false;
  }
}

/** A program that never ends, and a way to learn its process id. */
function stuckProgram() {
  const pidFile = save('');
  const started = () => vi.waitUntil(() => Number(readFileSync(pidFile, 'utf8')), PATIENTLY);
  return { ffmpeg: script(`echo $$ > ${pidFile}; exec /bin/sleep 60`), started };
}

/** Says whether a named pipe gets opened while `work` runs. Opening one waits for a writer. */
async function opensPipe(work) {
  const pipe = join(mkdtempSync(join(folder, 'pipe-')), 'secret.ts');
  execFileSync('mkfifo', [pipe]);
  let wasOpened = false;
  const timer = setInterval(() => {
    try {
      closeSync(openSync(pipe, constants.O_WRONLY | constants.O_NONBLOCK));
      wasOpened = true;
    } catch (error) {
      if (error.code !== 'ENXIO') throw error;
    }
  }, 10);
  await work(pipe).finally(() => clearInterval(timer));
  return wasOpened;
}

describe.skipIf(!hasProgram('ffmpeg') || !existsSync('/proc/self'))('ffmpeg', () => {
  const playlist = (pipe) =>
    `#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXT-X-MEDIA-SEQUENCE:0\n#EXTINF:1,\n${pipe}\n#EXT-X-ENDLIST\n`;

  test('would follow a playlist if it were not confined', async () => {
    const plainly = (pipe) =>
      once(spawn('ffmpeg', ['-i', save(playlist(pipe), 'm3u8')], { stdio: 'ignore' }), 'close');
    expect(await opensPipe(plainly)).toBe(true);
  });

  test.each(['video/mp2t', 'video/vnd.avi', 'video/webm', 'video/x-ms-asf', 'video/ogg'])(
    'does not follow a playlist that claims to be %s',
    async (mimeType) => {
      const confined = async (pipe) => {
        const source = toByteSource(Buffer.from(playlist(pipe)));
        const job = { container: { mimeType, ext: 'bin' } };
        const result = await convertVideo(source, { job }, { tempFolder: folder });
        expect(result.refusal.code).toBe('malformed_file');
      };
      expect(await opensPipe(confined)).toBe(false);
    },
  );

  test('gets an empty environment, limits, and only files without a name', async () => {
    const seen = save('');
    const real = execFileSync('/bin/sh', ['-c', 'command -v ffmpeg']).toString().trim();
    const report = `{ echo "[$(/bin/cat /proc/$$/environ)]"; ulimit -d; ulimit -c; /usr/bin/stat -Lc '%h %a' /dev/fd/3 /dev/fd/4; } > ${seen}`;
    await expectConverted(hevc, { ffmpeg: script(`${report}\nexec ${real} "$@"`) });
    expect(readFileSync(seen, 'utf8').split('\n')).toEqual([
      '[]',
      '4194304',
      '0',
      '0 600',
      '0 600',
      '',
    ]);
  });

  test('rejects with ENOSPC when its disk is full', async () => {
    const real = execFileSync('/bin/sh', ['-c', 'command -v ffmpeg']).toString().trim();
    const ffmpeg = script(`exec ${real} "$@" 4>/dev/full`);
    await expect(convert(hevc, { ffmpeg })).rejects.toMatchObject({ code: 'ENOSPC' });
  });

  test('is stopped by the signal, also while it waits its turn, and its files are freed', async () => {
    const { ffmpeg, started } = stuckProgram();
    const descriptors = readdirSync('/proc/self/fd').length;
    const [first, second] = [new AbortController(), new AbortController()];
    const running = convert(hevc, { ffmpeg, signal: first.signal });
    const pid = await started();
    const waiting = convert(hevc, { ffmpeg, signal: second.signal });
    second.abort(new Error('second'));
    await expect(waiting).rejects.toThrow('second');
    expect(isRunning(pid)).toBe(true);
    first.abort(new Error('first'));
    await expect(running).rejects.toThrow('first');
    expect(isRunning(pid)).toBe(false);
    await vi.waitUntil(() => readdirSync('/proc/self/fd').length <= descriptors, PATIENTLY);
  });

  test('is stopped when its time is up', async () => {
    const late = runFfmpeg([], { program: stuckProgram().ffmpeg, files: [], seconds: 0.2 });
    expect((await late).ending).toBe('late');
  });

  test.each(['SIGKILL', 'SIGTERM'])("that is ended by %s is not the file's fault", async (name) => {
    const { ffmpeg, started } = stuckProgram();
    const failure = convert(hevc, { ffmpeg }).catch((error) => error);
    process.kill(await started(), name);
    expect(await failure).toBeInstanceOf(ConversionInterrupted);
  });

  test('that lacks an encoder leaves HEVC as it is, and is named for what must be converted', async () => {
    const real = execFileSync('/bin/sh', ['-c', 'command -v ffmpeg']).toString().trim();
    const lacking = `case "$*" in *'-c:v libx264'*) echo 'Unknown encoder' >&2; exit 1;; esac`;
    const ffmpeg = script(`${lacking}\nexec ${real} "$@"`);
    expect((await expectConverted(hevc, { ffmpeg })).changes).toEqual([]);
    expect((await convert(hevc, { ffmpeg, policy: 'buzz' })).refusal.needs).toBe('ffmpeg');
  });

  test('ends when the process that started it is killed, and no file is left', async () => {
    const { ffmpeg, started } = stuckProgram();
    const tempFolder = mkdtempSync(join(folder, 'temp-'));
    const program = `
      const { convertVideo } = await import(${JSON.stringify(new URL('../../dist/video/convert.js', import.meta.url))});
      const source = { size: 4, read: async () => new Uint8Array(4) };
      await convertVideo(source, { job: { container: { mimeType: 'video/webm' } } }, ${JSON.stringify({ tempFolder, ffmpeg })});`;
    const parent = spawn(process.execPath, ['--input-type=module', '-e', program], {
      stdio: 'inherit',
    });
    onTestFinished(() => void parent.kill());
    const pid = await started();
    parent.kill('SIGKILL');
    await vi.waitUntil(() => !isRunning(pid), PATIENTLY);
    expect(readdirSync(tempFolder)).toEqual([]);
  });
});
