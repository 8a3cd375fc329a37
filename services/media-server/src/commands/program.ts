// Only what `--help` needs is loaded here. Each command's work is loaded when it runs.
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { BlobName, Work } from './context.ts';

/** The build puts the package's here. */
declare const VERSION: string;

/** A complaint usually brings a URL, so that will do too, even that of a link for outsiders. */
function blobNameOf(text: string): BlobName {
  const [path = ''] = text.trim().split(/[?#]/);
  const [, linkId] = /\/s\/([\w-]{22})$/.exec(path) ?? [];
  if (linkId) return { linkId };
  const [, sha256] = /(?:^|\/)([\da-f]{64})(?:\.[^/]*)?$/i.exec(path) ?? [];
  if (!sha256) throw new InvalidArgumentError("Use a SHA-256 in hex, or a blob's URL.");
  return { sha256: sha256.toLowerCase() };
}

function secondsOf(text: string): number {
  if (!/^\d{1,15}$/.test(text.trim()))
    throw new InvalidArgumentError('Use a whole number of seconds.');
  return Number(text);
}

async function onStore(
  command: Command,
  choose: (commands: typeof import('./run.ts')) => Work,
  options?: { mayBeNew: boolean },
): Promise<void> {
  const commands = await import('./run.ts');
  await commands.runOnStore(command, choose(commands), options);
}

const add = (parent: Command, name: string, description: string): Command =>
  parent.command(name).description(description).option('--json', 'print JSON, not a table');

const communityOption = (fallback: string): Option =>
  new Option('--community <host>', `its host or id (default: ${fallback})`);

function addStoreCommands(program: Command): void {
  add(program, 'check', 'try the settings and the store, and explain what is wrong').action(
    async (_, command: Command) => (await import('./run.ts')).runCheck(command),
  );
  add(program, 'inventory', 'count what the store holds').action((_, command: Command) =>
    onStore(command, ({ inventory }) => inventory),
  );
  add(program, 'gc', 'find what nobody owns any more, and with --apply erase it')
    .option('--apply', 'erase it')
    .option(
      '--grace <seconds>',
      'spare what is younger (default: 86400, or the setting)',
      secondsOf,
    )
    .action((options: { apply?: true; grace?: number }, command: Command) =>
      onStore(command, ({ gc }) => gc(options)),
    );
  add(program, 'verify', 'hash every blob, and find what is damaged or missing')
    .option(
      '--repair',
      'first bring back the files that a restore left without their claims or sidecars',
    )
    .action((options: { repair?: true }, command: Command) =>
      onStore(command, ({ verify }) => verify(options)),
    );
  add(program, 'posters', 'make a poster for each stored video that has none').action(
    (_, command: Command) => onStore(command, ({ posters }) => posters),
  );
}

function addModerationCommands(program: Command): void {
  type TakedownOptions = { erase?: true; reason?: string; undo?: true };
  add(program, 'takedown', 'hide a blob everywhere and refuse it; with no blob, list the takedowns')
    .argument('[blob]', 'its hash or URL', blobNameOf)
    .option('--erase', 'erase it too, which cannot be undone')
    .option('--reason <text>', 'a note to keep with it')
    .addOption(new Option('--undo', 'bring it back').conflicts(['erase', 'reason']))
    .action((blob: BlobName | undefined, options: TakedownOptions, command: Command) => {
      if (!blob && (options.undo || options.erase || options.reason !== undefined))
        command.error('error: name the blob, by its hash or URL');
      return onStore(command, ({ takedown, takedowns, undo }) => {
        if (!blob) return takedowns;
        return options.undo ? undo(blob) : takedown(blob, options);
      });
    });
  add(program, 'reports', 'show what users have reported')
    .option('--dismiss <blob>', "remove a blob's reports, by its hash or URL", blobNameOf)
    .action(({ dismiss: blob }: { dismiss?: BlobName }, command: Command) =>
      onStore(command, ({ dismiss, reports }) => (blob ? dismiss(blob) : reports)),
    );
}

/** Keys are read later, since the parser would repeat a private key in its error. */
function addPeopleCommands(program: Command): void {
  type Where = { community?: string };
  const members = program
    .command('members')
    .description('list the members, or add or remove one')
    .option('--json', 'print JSON, not a table')
    .addOption(communityOption('the only one, or all for a list'))
    .configureHelp({ showGlobalOptions: true })
    .action((where: Where, command: Command) =>
      onStore(command, ({ listMembers }) => listMembers(where)),
    );
  members
    .command('add')
    .description("add a member, or change a member's name or role")
    .argument('<npub>', 'their public key, as an npub or in hex')
    .option('--name <name>', 'what to call them')
    .addOption(
      new Option('--role <role>', 'default: member, or the role that they have').choices([
        'admin',
        'member',
        'reader',
      ]),
    )
    .action((key: string, _, command: Command) =>
      onStore(command, ({ addMember }) => addMember(key, command.optsWithGlobals()), {
        mayBeNew: true,
      }),
    );
  members
    .command('remove')
    .description('remove a member and end their links; their files stay')
    .argument('<npub>', 'their public key, as an npub or in hex')
    .action((key: string, _, command: Command) =>
      onStore(command, ({ removeMember }) => removeMember(key, command.optsWithGlobals())),
    );

  add(program, 'usage', 'show the files and bytes of each person')
    .addOption(communityOption('all'))
    .action((where: Where, command: Command) => onStore(command, ({ usage }) => usage(where)));
  add(program, 'purge', 'show all that is kept of one person, and with --apply erase it')
    .argument('<npub>', 'their public key, as an npub or in hex')
    .option('--apply', 'erase it, which cannot be undone')
    .addOption(communityOption('all'))
    .action((key: string, options: Where & { apply?: true }, command: Command) =>
      onStore(command, ({ purgePerson }) => purgePerson(key, options)),
    );
}

export function addOperatorCommands(program: Command): void {
  program.version(VERSION);
  addStoreCommands(program);
  addPeopleCommands(program);
  addModerationCommands(program);
}
