import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants, getPriority, setPriority } from 'node:os';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import type { ScratchFile } from './scratch-file.ts';

/** 8K HDR takes about half of this. macOS does not enforce it. */
const MAX_MEMORY_KIB = 4 * 1024 * 1024;
const LOG_CHARACTERS = 256 * 1024;

/**
 * Node can neither limit a child nor take it along when it is killed itself. So a shell sets the limits,
 * and kills the program once our end of its standard input closes. A core dump would hold the original.
 * It starts at a line on that input, by when it has the priority that the program inherits.
 */
const SUPERVISOR = `
read -r _ || exit 129
ulimit -c 0
ulimit -d ${MAX_MEMORY_KIB} 2>/dev/null
exec 9<&0
/usr/bin/env -i "$@" 9<&- &
program=$!
{ read -r _ <&9; kill -s KILL $program; } >/dev/null 2>&1 &
watcher=$!
wait $program
status=$?
kill $watcher 2>/dev/null
wait
exit $status`;

/** The shell gives 128 and the number of a signal. ffmpeg itself gives 255 or 123 when it catches one. */
const SIGNALLED = new Set([
  ...(['SIGHUP', 'SIGINT', 'SIGQUIT', 'SIGKILL', 'SIGTERM', 'SIGXCPU', 'SIGXFSZ'] as const).map(
    (name) => 128 + constants.signals[name],
  ),
  123,
  255,
]);

/** ffmpeg was ended from outside, or could not be started. The file is not at fault: try again. */
export class ConversionInterrupted extends Error {
  override readonly name = 'ConversionInterrupted';
  readonly code = 'conversion_interrupted';
}

export interface FfmpegOptions {
  /** Where ffmpeg reads and writes, in files without names. */
  tempFolder: string;
  /** The program to run, or false to run none. Default: `ffmpeg` from PATH. */
  ffmpeg?: string | false | undefined;
  /** Lowers its priority by so many steps, as `nice` does. Default: 0. */
  niceness?: number | undefined;
}

/** The program's path, if it is installed and there is a shell to confine it. */
export async function findProgram({
  ffmpeg = 'ffmpeg',
}: FfmpegOptions): Promise<string | undefined> {
  if (ffmpeg === false) return undefined;
  try {
    const { stdout } = await promisify(execFile)('/bin/sh', ['-c', 'command -v -- "$0"', ffmpeg]);
    return stdout.replace(/\n$/, '');
  } catch (error) {
    const code = error instanceof Error && 'code' in error ? error.code : undefined;
    if (typeof code === 'number' || code === 'ENOENT') return undefined;
    throw error;
  }
}

export interface Run {
  program: string;
  /** They become the descriptors 3, 4 and so on. */
  files: readonly ScratchFile[];
  seconds: number;
  niceness?: number | undefined;
  signal: AbortSignal | undefined;
  /** Gets the seconds written so far. If it throws or rejects, the run ends with its error. */
  onTime?: (seconds: number) => unknown;
}

function lowerPriority(pid: number, steps: number): void {
  try {
    setPriority(pid, Math.min(getPriority() + steps, constants.priority.PRIORITY_LOW));
  } catch {
    // A sandbox may forbid it. Only speed depends on it.
  }
}

/** Resolves only once ffmpeg has ended. Of a long log, the middle is left out. */
export async function runFfmpeg(
  args: readonly string[],
  { program, files, seconds, niceness, signal, onTime }: Run,
): Promise<{ ending: 'done' | 'failed' | 'late'; log: string }> {
  signal?.throwIfAborted();
  const common = ['-nostdin', '-hide_banner', '-nostats', '-progress', 'pipe:1'];
  const child = spawn('/bin/sh', ['-c', SUPERVISOR, 'sh', program, ...common, ...args], {
    env: {},
    stdio: ['pipe', 'pipe', 'pipe', ...files.map(({ descriptor }) => descriptor)],
    // Ctrl-C is for us to act on.
    detached: true,
  });
  if (niceness && child.pid) lowerPriority(child.pid, niceness);
  // A shell that has died is noticed by its exit.
  child.stdin?.on('error', () => undefined).write('\n');
  const stop = (): void => void child.stdin?.destroy();
  let isLate = false;
  const timer = setTimeout(() => {
    isLate = true;
    stop();
  }, seconds * 1000);
  signal?.addEventListener('abort', stop);

  let [head, tail] = ['', ''];
  child.stderr?.setEncoding('latin1').on('data', (text: string) => {
    if (head.length < LOG_CHARACTERS) head += text;
    else tail = (tail + text).slice(-LOG_CHARACTERS);
  });
  let reported: Promise<unknown> = Promise.resolve();
  if (child.stdout) {
    createInterface({ input: child.stdout }).on('line', (line) => {
      const [, microseconds] = /^out_time_us=(\d+)$/.exec(line) ?? [];
      if (!microseconds) return;
      reported = reported.then(() => onTime?.(Number(microseconds) / 1e6));
      reported.catch(stop);
    });
  }
  try {
    await once(child, 'close');
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', stop);
    stop();
  }
  signal?.throwIfAborted();
  await reported;
  if (isLate) return { ending: 'late', log: head + tail };
  if (child.exitCode === 126 || child.exitCode === 127)
    throw new ConversionInterrupted('ffmpeg could not be started.', { cause: head.trim() });
  if (child.exitCode === null || SIGNALLED.has(child.exitCode))
    throw new ConversionInterrupted('ffmpeg was stopped before it had finished.');
  return { ending: child.exitCode === 0 ? 'done' : 'failed', log: head + tail };
}
