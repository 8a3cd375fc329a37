import { Command, InvalidArgumentError, Option } from 'commander';
import type { Run } from './batch.ts';
import { parseServer, type ServerOptions } from './blossom.ts';
import type { SizeOption } from './cleaning.ts';
import { check } from './commands/check.ts';
import { clean, type CleanOptions } from './commands/clean.ts';
import { deleteBlobs } from './commands/delete.ts';
import { get, type GetOptions } from './commands/get.ts';
import { list } from './commands/list.ts';
import { upload } from './commands/upload.ts';
import { defaultKeyPath, loadIdentity } from './identity.ts';

const LOCAL_SERVER = 'http://localhost:3000';

const HELP = `
The key comes from --key-file, or else BUZZ_PRIVATE_KEY, or else from
${defaultKeyPath()}, which is made on first use.

Exit codes: 0 all done, 1 a file was refused, 2 wrong usage,
3 a local file error, 4 the server failed or said no.`;

function parseMebibytes(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('Give a number of MiB.');
  return Math.ceil(Number(text) * 2 ** 20);
}

const maxSize = (): Option =>
  new Option('--max-size <MiB>', "the server's size limit, if it is not the default").argParser(
    parseMebibytes,
  );
const keyFile = (): Option => new Option('--key-file <path>', 'a file with your nsec or hex key');
const server = (): Option =>
  new Option('-s, --server <url>', 'a Blossom server or buzz relay')
    .env('BUZZ_MEDIA_SERVER')
    .default(new URL(LOCAL_SERVER), LOCAL_SERVER)
    .argParser(parseServer);

export function createProgram(run: Run): Command {
  const program = new Command('buzz-media')
    .description(
      'Takes the location and other metadata out of photos and videos, and shares them through a Blossom server.',
    )
    .option('--json', 'print one JSON object a line')
    .addHelpText('after', HELP)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => {} })
    .exitOverride();
  const online = (usage: string, description: string): Command =>
    program.command(usage).description(description).addOption(server()).addOption(keyFile());

  online('upload <files...>', 'clean files on this device, upload them, and print their URLs')
    .addOption(maxSize())
    .action((files: string[], options: ServerOptions & SizeOption) => upload(run, files, options));

  program
    .command('clean <files...>')
    .description('write a clean copy of each, as NAME.clean.EXT')
    .option('-o, --out <folder>', 'write the copies there, under their own names')
    .addOption(new Option('--in-place', 'replace the originals').conflicts('out'))
    .addOption(maxSize())
    .action((files: string[], options: CleanOptions) => clean(run, files, options));

  program
    .command('check <files...>')
    .description('give every reason why the server would refuse a file as it is')
    .addOption(maxSize())
    .action((files: string[], options: SizeOption) => check(run, files, options));

  online('get <urls...>', 'download blobs by URL or hash, and verify them')
    .option('-o, --out <path>', 'a new file, a folder, or - for standard output')
    .action((urls: string[], options: GetOptions) => get(run, urls, options));

  online('list', 'list your uploads, newest first').action((options: ServerOptions) =>
    list(run, options),
  );

  online('delete <urls...>', 'delete your uploads by URL or hash').action(
    (blobs: string[], options: ServerOptions) => deleteBlobs(run, blobs, options),
  );

  program
    .command('whoami')
    .description("print your public key, for a server's list of members")
    .addOption(keyFile())
    .action(async (options: { keyFile?: string }) => {
      const { npub, pubkey } = await loadIdentity(options.keyFile, run.output);
      run.output.result({ npub, pubkey }, [npub]);
    });
  return program;
}
