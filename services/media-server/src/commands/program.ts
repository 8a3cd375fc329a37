import { isSha256, SweepError } from '@buzz/bucket-index';
import { StoreError } from '@buzz/media-library';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { SettingError, wholeNumber } from '../settings/environment.ts';
import { readSettings, type Settings } from '../settings/settings.ts';
import { explain, openStore } from '../storage.ts';
import { gc, inventory, verify } from './bucket.ts';
import { check } from './check.ts';
import { checkDataFolder, type CommandContext } from './context.ts';
import { dismiss, reports, takedown, takedowns, undo } from './moderation.ts';
import { print, withProgress, type Outcome } from './output.ts';

/** A complaint usually brings a link, so that will do too. */
function hashOf(text: string): string {
  const [path = ''] = text.trim().toLowerCase().split(/[?#]/);
  const [sha256 = ''] = path.slice(path.lastIndexOf('/') + 1).split('.');
  if (!isSha256(sha256)) throw new InvalidArgumentError("Use a SHA-256 in hex, or a blob's URL.");
  return sha256;
}

function secondsOf(text: string): number {
  const { data } = wholeNumber(0).safeParse(text);
  if (data === undefined) throw new InvalidArgumentError('Use a whole number of seconds.');
  return data;
}

function problemOf(error: unknown, settings: Settings | undefined): string {
  if (error instanceof SettingError) return error.message;
  if (error instanceof StoreError && settings) return explain(error, settings);
  if (error instanceof DOMException && error.name === 'AbortError') return 'It was interrupted.';
  if (!(error instanceof SweepError)) throw error;
  if (error.cause instanceof StoreError) return problemOf(error.cause, settings);
  return error.message;
}

function finish(command: Command, outcome: Outcome): void {
  print(outcome, command.opts<{ json?: true }>().json ?? false);
  if (outcome.hasFailed) process.exitCode = 1;
}

async function onStore(
  command: Command,
  work: (context: CommandContext) => Promise<Outcome>,
): Promise<void> {
  let settings: Settings | undefined;
  try {
    const outcome = await withProgress(async (progress) => {
      settings = readSettings(process.env);
      await checkDataFolder(settings);
      return work({ settings, store: await openStore(settings), progress });
    });
    finish(command, outcome);
  } catch (error) {
    command.error(`buzz-media-server ${command.name()} failed. ${problemOf(error, settings)}`);
  }
}

export function addOperatorCommands(program: Command): void {
  const add = (name: string, description: string): Command =>
    program.command(name).description(description).option('--json', 'print JSON, not a table');

  add('check', 'try the settings and the store, and explain what is wrong').action(
    async (_, command: Command) => finish(command, await withProgress(() => check(process.env))),
  );
  add('inventory', 'count what the store holds').action((_, command: Command) =>
    onStore(command, inventory),
  );
  add('gc', 'find what nobody owns any more, and with --apply erase it')
    .option('--apply', 'erase it')
    .option(
      '--grace <seconds>',
      'spare what is younger (default: 86400, or the setting)',
      secondsOf,
    )
    .action((options: Parameters<typeof gc>[1], command: Command) =>
      onStore(command, (context) => gc(context, options)),
    );
  add('verify', 'hash every blob, and let an upload repair those that are damaged').action(
    (_, command: Command) => onStore(command, verify),
  );

  type TakedownOptions = Parameters<typeof takedown>[2] & { undo?: true };
  add('takedown', 'hide a blob everywhere and refuse it; with no blob, list the takedowns')
    .argument('[blob]', 'its hash or URL', hashOf)
    .option('--erase', 'erase it too, which cannot be undone')
    .option('--reason <text>', 'a note to keep with it')
    .addOption(new Option('--undo', 'bring it back').conflicts(['erase', 'reason']))
    .action((sha256: string | undefined, options: TakedownOptions, command: Command) => {
      if (sha256 !== undefined) {
        return onStore(command, (context) =>
          options.undo ? undo(context, sha256) : takedown(context, sha256, options),
        );
      }
      if (options.undo || options.erase || options.reason !== undefined)
        command.error('error: name the blob, by its hash or URL');
      return onStore(command, takedowns);
    });
  add('reports', 'show what users have reported')
    .option('--dismiss <blob>', "remove a blob's reports, by its hash or URL", hashOf)
    .action(({ dismiss: sha256 }: { dismiss?: string }, command: Command) =>
      onStore(command, (context) => (sha256 ? dismiss(context, sha256) : reports(context))),
    );
}
