import { SweepError } from '@buzz/bucket-index';
import { ConversionInterrupted, RequestRefused, StoreError } from '@buzz/media-library';
import type { Command } from 'commander';
import { SettingError } from '../settings/environment.ts';
import { readSettings, type Settings } from '../settings/settings.ts';
import { explain, openLibrary, openStore } from '../storage.ts';
import { check } from './check.ts';
import { checkDataFolder, CommandError, type Work } from './context.ts';
import { print, withProgress, type Outcome } from './output.ts';

export * from './bucket.ts';
export * from './moderation.ts';
export * from './people.ts';

const SELF_EXPLAINING = [SettingError, CommandError, RequestRefused, ConversionInterrupted];

function problemOf(error: unknown, settings: Settings | undefined): string {
  if (error instanceof Error && SELF_EXPLAINING.some((kind) => error instanceof kind))
    return error.message;
  if (error instanceof StoreError && settings) return explain(error, settings);
  if (error instanceof DOMException && error.name === 'AbortError') return 'It was interrupted.';
  if (!(error instanceof SweepError)) throw error;
  if (error.cause instanceof StoreError) return problemOf(error.cause, settings);
  return error.message;
}

const fullNameOf = (command: Command): string =>
  command.parent ? `${fullNameOf(command.parent)} ${command.name()}` : command.name();

function finish(command: Command, outcome: Outcome): void {
  print(outcome, command.optsWithGlobals<{ json?: true }>().json ?? false);
  if (outcome.hasFailed) process.exitCode = 1;
}

export async function runCheck(command: Command): Promise<void> {
  finish(command, await withProgress(() => check(process.env)));
}

export async function runOnStore(
  command: Command,
  work: Work,
  folder?: { mayBeNew: boolean },
): Promise<void> {
  let settings: Settings | undefined;
  try {
    const outcome = await withProgress(async (progress) => {
      const read = (settings = readSettings(process.env));
      await checkDataFolder(read, folder);
      const store = await openStore(read);
      return work({ settings: read, store, progress, openLibrary: () => openLibrary(read, store) });
    });
    finish(command, outcome);
  } catch (error) {
    command.error(`${fullNameOf(command)} failed. ${problemOf(error, settings)}`);
  }
}
