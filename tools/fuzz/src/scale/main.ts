import { DiskStore } from '@buzz/media-library/disk';
import { Command } from 'commander';
import { wholeNumber } from '../arguments.ts';
import { madeUpBucket } from './bucket.ts';
import { Files } from './files.ts';
import { fill } from './fill.ts';
import { timeRequests } from './requests.ts';
import { costOf } from './upkeep.ts';

const program = new Command('npm run scale --').description('Measures what a large store costs.');
const command = (name: string, description: string): Command =>
  program
    .command(name)
    .description(description)
    .argument('<files>', 'how many files the store holds', (text) => new Files(wholeNumber(text)));

command('fill', 'write a disk store')
  .argument('<folder>', 'a folder that does not exist yet')
  .action((files: Files, folder: string) => fill(folder, files));

command('requests', 'time the start and each kind of request, in milliseconds')
  .argument('<folder>', 'what `fill` wrote')
  .action(async (files: Files, folder: string) => console.table(await timeRequests(folder, files)));

for (const job of ['sweep', 'gc'] as const)
  command(job, `count the pages, CPU time and memory of one ${job}`)
    .argument('[folder]', 'what `fill` wrote. Without it, a bucket that makes its listings up')
    .action(async (files: Files, folder?: string) => {
      const store = folder === undefined ? madeUpBucket(files) : await DiskStore.open(folder);
      console.table({ [job]: await costOf(job, store, files) });
    });

await program.parseAsync();
