// Each command's code is imported when it runs, so that `--help` and `clean` load no more than they need.
import { Command, InvalidArgumentError, Option } from 'commander';
import { readFileSync } from 'node:fs';
import type { Run } from '../batch.ts';

const MANIFEST = new URL('../../package.json', import.meta.url);
const LOCAL_SERVER = 'http://localhost:3000';
const UNIT_SECS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };
/** From NIP-56. */
const REPORT_TYPES = ['illegal', 'impersonation', 'malware', 'nudity', 'profanity', 'spam', 'other'];

const HELP = `
The key comes from --key-file, or else BUZZ_PRIVATE_KEY, or else from
~/.config/buzz/media.key, which is made on first use. An agent also sets
BUZZ_AUTH_TAG. HTTPS_PROXY, HTTP_PROXY and NO_PROXY are obeyed.

Exit codes: 0 all done, 1 a file was refused or stopped, 2 wrong usage,
3 a local file error, 4 the server failed or said no.`;

function parseMebibytes(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('Give a number of MiB.');
  return Math.ceil(Number(text) * 2 ** 20);
}

function parseDuration(text: string): number {
  const [, count, unit = ''] =
    /^(\d{1,9}(?:\.\d+)?) ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:ours?)?|d(?:ays?)?|w(?:eeks?)?)$/.exec(
      text.trim(),
    ) ?? [];
  const secs = Math.round(Number(count) * (UNIT_SECS[unit.charAt(0)] ?? 0));
  if (secs > 0) return secs;
  throw new InvalidArgumentError('Give a number and s, m, h, d or w, such as 7d.');
}

const term = (description: string, usual: string): Option =>
  new Option('--for <time>', description)
    .argParser(parseDuration)
    .default(parseDuration(usual), usual);

const withKey = (command: Command): Command =>
  command.option('--key-file <path>', 'a file with your nsec or hex key');

const withServer = (command: Command): Command =>
  withKey(command).addOption(
    new Option('-s, --server <url>', 'a Blossom server, or a relay of buzz')
      .env('BUZZ_MEDIA_SERVER')
      .default(LOCAL_SERVER, LOCAL_SERVER),
  );

const withRules = (command: Command, usual: string): Command =>
  command
    .addOption(
      new Option('--policy <name>', `what a stored file may hold (default: ${usual})`).choices([
        'standard',
        'buzz',
      ]),
    )
    .option('--max-size <MiB>', 'a size limit, in place of the usual ones', parseMebibytes);

export function createProgram(run: Run): Command {
  const { version } = JSON.parse(readFileSync(MANIFEST, 'utf8')) as { version: string };
  const program = new Command('buzz-media')
    .description(
      'Takes the location, the author and other metadata out of photos, video, sound and documents, and shares them through a Blossom server.',
    )
    .version(version)
    .option('--json', 'print one JSON object a line')
    .addHelpText('after', HELP)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => {} })
    .exitOverride();

  /** The handler gets the command's arguments, and then its options. */
  const add = (
    usage: string,
    description: string,
    load: () => Promise<(run: Run, ...rest: never[]) => Promise<void>>,
  ): Command =>
    program
      .command(usage)
      .description(description)
      .action(async (...rest: never[]) => (await load())(run, ...rest));
  const owned = (): Promise<typeof import('./owned.ts')> => import('./owned.ts');
  const sharing = (): Promise<typeof import('./sharing.ts')> => import('./sharing.ts');
  const keys = (): Promise<typeof import('./keys.ts')> => import('./keys.ts');

  withRules(
    withServer(
      add('upload <paths...>', 'clean files and folders here, upload them, and print their URLs', async () => (await import('./upload.ts')).upload),
    ),
    "the server's",
  )
    .option('--as-is', "send a document's exact bytes, and files that would be stopped")
    .option('--no-convert', 'keep HEVC video as it is, although some devices cannot play it')
    .option('--name <name>', "your name for the file on the server (default: the file's own)")
    .option('--no-name', 'tell the server no name');

  withRules(
    add('clean <paths...>', 'write a clean copy of each file, as NAME.clean.EXT', async () => (await import('./clean.ts')).clean),
    'standard',
  )
    .option('-o, --out <folder>', 'write the copies there, with their own names and folders')
    .addOption(new Option('--in-place', 'replace the originals').conflicts('out'))
    .option('--no-convert', 'keep each format and codec, such as HEIC and HEVC');

  withRules(
    add('check <paths...>', 'show what files give away, and why a server would refuse them', async () => (await import('./check.ts')).check),
    'standard',
  );

  withServer(add('get <urls...>', 'download files by URL or hash, and verify them', async () => (await import('./get.ts')).get))
    .option('-o, --out <path>', 'a new file, a folder, or - for standard output')
    .option('--named', 'save your own files under the names that you gave them');

  withServer(add('list', 'list your uploads, newest first', async () => (await owned()).list));
  withServer(add('rename <url> <name>', 'change your name for an upload', async () => (await owned()).rename));
  withServer(add('delete <urls...>', 'delete your uploads by URL or hash', async () => (await owned()).deleteFiles));

  withServer(add('share <urls...>', 'make a link that anyone can open for a time', async () => (await sharing()).share))
    .addOption(term('how long the link works, such as 30m, 12h or 2w', '7d'));
  withServer(add('links', 'list your links that still work', async () => (await sharing()).links));
  withServer(add('unshare <links...>', 'end links, by URL or id', async () => (await sharing()).unshare));
  withServer(add('report <url>', "report a file to the server's admins", async () => (await sharing()).report))
    .addOption(new Option('--type <type>', 'what is wrong').choices(REPORT_TYPES).default('other'))
    .option('--reason <text>', 'a few words for the admins');

  withKey(add('whoami', "print your public key, for a server's list of members", async () => (await keys()).whoami));
  withKey(add('auth-tag <agent>', "let an agent's public key act for you, and print its BUZZ_AUTH_TAG", async () => (await keys()).issueAuthTag))
    .addOption(term('how long the tag works', '30d'));
  return program;
}
