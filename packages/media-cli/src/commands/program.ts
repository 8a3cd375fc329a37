// Each command's code is imported when it runs, so that `--help` and `clean` load no more than they need.
import { Command, InvalidArgumentError, Option } from 'commander';
import type { Run } from '../batch.ts';

/** The build puts the package's here. */
declare const VERSION: string;

const LOCAL_SERVER = 'http://localhost:3000';
const UNIT_SECS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };
const POLICIES = ['standard', 'buzz'];
/** From NIP-56. */
const REPORT_TYPES = [
  'illegal',
  'impersonation',
  'malware',
  'nudity',
  'profanity',
  'spam',
  'other',
];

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

const keyFile = (): Option => new Option('--key-file <path>', 'a file with your nsec or hex key');

const online = (): Option[] => [
  new Option('-s, --server <url>', "a Blossom server, or a relay of Block's buzz")
    .env('BUZZ_MEDIA_SERVER')
    .default(LOCAL_SERVER, LOCAL_SERVER),
  keyFile(),
];

const rules = (usual: string): Option[] => [
  new Option('--policy <name>', `what a stored file may hold (default: ${usual})`).choices(
    POLICIES,
  ),
  new Option('--max-size <MiB>', 'a size limit, in place of the usual ones').argParser(
    parseMebibytes,
  ),
];

interface Subcommand {
  usage: string;
  does: string;
  options: Option[];
  /** The handler gets the command's arguments, and then its options. */
  load: () => Promise<(run: Run, ...rest: never[]) => Promise<void>>;
}

const COMMANDS: Subcommand[] = [
  {
    usage: 'upload <paths...>',
    does: 'clean files and folders here, upload them, and print their URLs',
    options: [
      ...online(),
      ...rules("the server's"),
      new Option('--as-is', "send a document's exact bytes, and files that would be stopped"),
      new Option('--no-convert', 'keep HEVC video, although some devices cannot play it'),
      new Option('--name <name>', "your name for the file on the server (default: the file's own)"),
      new Option('--no-name', 'tell the server no name'),
    ],
    load: async () => (await import('./upload.ts')).upload,
  },
  {
    usage: 'clean <paths...>',
    does: 'write a clean copy of each file, as NAME.clean.EXT',
    options: [
      new Option('-o, --out <folder>', 'write the copies there, with their own names and folders'),
      new Option('--in-place', 'replace the originals').conflicts('out'),
      new Option('--no-convert', 'keep each format and codec, such as HEIC and HEVC'),
      ...rules('standard'),
    ],
    load: async () => (await import('./clean.ts')).clean,
  },
  {
    usage: 'check <paths...>',
    does: 'show what files give away, and why a server would refuse them',
    options: rules('standard'),
    load: async () => (await import('./check.ts')).check,
  },
  {
    usage: 'get <urls...>',
    does: 'download files by URL or hash, and verify them',
    options: [
      ...online(),
      new Option('-o, --out <path>', 'a new file, a folder, or - for standard output'),
      new Option('--named', 'save your own files under the names that you gave them'),
    ],
    load: async () => (await import('./get.ts')).get,
  },
  {
    usage: 'list',
    does: 'list your uploads, newest first',
    options: online(),
    load: async () => (await import('./owned.ts')).list,
  },
  {
    usage: 'rename <url> <name>',
    does: 'change your name for an upload',
    options: online(),
    load: async () => (await import('./owned.ts')).rename,
  },
  {
    usage: 'delete <urls...>',
    does: 'delete your uploads by URL or hash',
    options: online(),
    load: async () => (await import('./owned.ts')).deleteFiles,
  },
  {
    usage: 'share <urls...>',
    does: 'make a link that anyone can open for a time',
    options: [...online(), term('how long the link works, such as 30m, 12h or 2w', '7d')],
    load: async () => (await import('./sharing.ts')).share,
  },
  {
    usage: 'links',
    does: 'list your links that still work',
    options: online(),
    load: async () => (await import('./sharing.ts')).links,
  },
  {
    usage: 'unshare <links...>',
    does: 'end links, by URL or id',
    options: online(),
    load: async () => (await import('./sharing.ts')).unshare,
  },
  {
    usage: 'report <url>',
    does: "report a file or a link to the server's admins",
    options: [
      ...online(),
      new Option('--type <type>', 'what is wrong').choices(REPORT_TYPES).default('other'),
      new Option('--reason <text>', 'a few words for the admins'),
    ],
    load: async () => (await import('./sharing.ts')).report,
  },
  {
    usage: 'whoami',
    does: "print your public key, for a server's list of members",
    options: [keyFile()],
    load: async () => (await import('./keys.ts')).whoami,
  },
  {
    usage: 'auth-tag <npub>',
    does: "let an agent's key act for you, and print its BUZZ_AUTH_TAG",
    options: [keyFile(), term('how long the tag works', '30d')],
    load: async () => (await import('./keys.ts')).issueAuthTag,
  },
];

export function createProgram(run: Run): Command {
  const program = new Command('buzz-media')
    .description(
      'Takes the location, the author and other metadata out of photos, video, sound and documents, and shares them through a Blossom server.',
    )
    .version(VERSION)
    .option('--json', 'print one JSON object a line')
    .addHelpText('after', HELP)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => {} })
    // After --help or --version commander ends the process, which is quicker than letting it end.
    .exitOverride((error) => {
      if (error.exitCode !== 0) throw error;
    });

  for (const { usage, does, options, load } of COMMANDS) {
    const command = program.command(usage).description(does);
    for (const option of options) command.addOption(option);
    command.action(async (...rest: unknown[]) => (await load())(run, ...(rest as never[])));
  }
  return program;
}
