import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Options are split at spaces, and paths are not. */
export function runVideoTool(
  program: 'ffmpeg' | 'ffprobe',
  options: string,
  ...paths: string[]
): Buffer {
  return execFileSync(program, ['-v', 'error', ...options.split(' '), ...paths], {
    maxBuffer: 2 ** 28,
  });
}

export function videoFolder(folder: string): {
  /** Returns the new file's path. */
  save: (bytes: Uint8Array | string, ext?: string) => string;
  make: (ext: string, options: string) => Buffer;
} {
  const save = (bytes: Uint8Array | string, ext = 'mp4'): string => {
    const path = join(folder, `${randomUUID()}.${ext}`);
    writeFileSync(path, bytes);
    return path;
  };
  const make = (ext: string, options: string): Buffer => {
    const path = save('', ext);
    runVideoTool('ffmpeg', options, '-y', path);
    return readFileSync(path);
  };
  return { save, make };
}
