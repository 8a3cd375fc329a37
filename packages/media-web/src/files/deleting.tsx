import { BlossomError, type Descriptor } from '@buzz/blossom-client';
import { signal } from '@preact/signals';
import pLimit from 'p-limit';
import type { Account } from '../server/account.ts';
import { explain } from '../server/problems.ts';
import { tell } from '../ui/announcer.tsx';
import { openDialog, Question } from '../ui/dialog.tsx';
import { formatCount } from '../ui/format.ts';
import { nameOf } from './facts.ts';

const AT_ONCE = 4;
const NAMED = 5;

/** How many files still wait to be deleted. */
export const leftToDelete = signal(0);

const describe = ([first, ...rest]: Descriptor[]): string =>
  first && rest.length === 0 ? nameOf(first) : formatCount(rest.length + 1, 'file');

/** Says whether another owner keeps the file's address alive. */
async function deleteOne({ client, files }: Account, { sha256 }: Descriptor): Promise<boolean> {
  const outcome = await client.delete(sha256).catch((error: unknown) => {
    // Another device with the same key has deleted it already.
    if (!(error instanceof BlossomError && error.code === 'not_found')) throw error;
  });
  files.record({ deleted: sha256 });
  return outcome?.isStillServed === true;
}

/** Stops at the first failure, since the rest would most likely fail in the same way. */
async function deleteAll(owner: Account, files: Descriptor[]): Promise<void> {
  const [gone, stillServed, spared]: [Descriptor[], Descriptor[], Descriptor[]] = [[], [], []];
  let problem: string | undefined;
  leftToDelete.value += files.length;
  await pLimit(AT_ONCE).map(files, async (file) => {
    try {
      (problem ? spared : (await deleteOne(owner, file)) ? stillServed : gone).push(file);
    } catch (error) {
      problem = explain(error);
      spared.push(file);
    }
    leftToDelete.value--;
  });
  if (gone.length > 0) tell(`Deleted ${describe(gone)}.`);
  if (stillServed.length > 0) {
    tell(
      `Removed ${describe(stillServed)} from your files. Someone else has uploaded the same, so the file’s address still opens.`,
      'caution',
    );
  }
  if (problem) tell(`Could not delete ${describe(spared)}. ${problem}`, 'caution');
}

export function askToDelete(owner: Account, files: Descriptor[]): void {
  const isOne = files.length === 1;
  openDialog(
    isOne ? 'Delete this file?' : `Delete ${formatCount(files.length, 'file')}?`,
    <Question
      action="Delete"
      refusal={isOne ? 'Keep it' : 'Keep them'}
      onAgree={() => void deleteAll(owner, files)}
    >
      <ul>
        {files.slice(0, NAMED).map((file) => (
          <li key={file.sha256}>
            <bdi class="name">{nameOf(file)}</bdi>
          </li>
        ))}
        {files.length > NAMED && <li>and {formatCount(files.length - NAMED, 'other')}</li>}
      </ul>
      <p>
        Every link that you shared stops working, and this cannot be undone. A file that someone
        else has uploaded too stays at its address.
      </p>
    </Question>,
  );
}
