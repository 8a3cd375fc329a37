import { Argument, Command } from 'commander';
import { cleanByCommand, startCommands } from './cases/commands.ts';
import { checkCorpus } from './cases/corpus.ts';
import { cleanDocuments } from './cases/documents.ts';
import { holdFourHeics } from './cases/fairness-memory.ts';
import * as fairness from './cases/fairness.ts';
import { convertHeic } from './cases/heic.ts';
import { cleanLargeFiles } from './cases/large-cleaning.ts';
import { usePage } from './cases/page.ts';
import { cleanPhotos, readWhileCleaning } from './cases/photos.ts';
import { readFromDisk, readFromMinio, readVideo } from './cases/reads.ts';
import { transferByCommand } from './cases/transfers.ts';
import { uploadAttachments, uploadVideo } from './cases/uploads.ts';
import { convertHevc } from './cases/video.ts';
import { interleave, meetsTarget, type Bench, type Result } from './comparison.ts';
import { writePage } from './report/page.ts';
import { HEADER, rowOf } from './report/table.ts';

const CASES: Record<string, (bench: Bench) => Promise<void>> = {
  'read-disk': readFromDisk,
  'read-minio': readFromMinio,
  'read-video': readVideo,
  'upload-small': uploadAttachments,
  'upload-video': uploadVideo,
  photos: cleanPhotos,
  corpus: checkCorpus,
  'command-start': startCommands,
  'command-clean': cleanByCommand,
  'command-large': cleanLargeFiles,
  'command-transfer': transferByCommand,
  page: usePage,
  latency: readWhileCleaning,
  'fair-senders': fairness.uploadBesideSlowSenders,
  'fair-photos': fairness.uploadBesideLargePhotos,
  'fair-conversions': fairness.convertBesideConversions,
  'fair-downloads': fairness.readBesidePausedDownloads,
  'fair-memory': holdFourHeics,
  // These clean in this process, which turns off the loader of sharp's that makes the photos above.
  heic: convertHeic,
  documents: cleanDocuments,
  hevc: convertHevc,
};

const program = new Command('npm run bench --')
  .description('Measures each kind of work against its baseline, and fails if a target is missed.')
  .addArgument(new Argument('[cases...]', 'default: all').choices(Object.keys(CASES)))
  .option('--rounds <count>', 'of each comparison', Number, 7)
  .option('--write', 'put the figures and the chart in docs/')
  .parse();
const { rounds, write } = program.opts<{ rounds: number; write?: true }>();
if (!Number.isInteger(rounds) || rounds < 1)
  program.error('--rounds must be a whole number above 0.');
if (write && program.args.length > 0) program.error('--write needs all cases.');

const results: Result[] = [];
console.log(HEADER);
for (const [name, run] of Object.entries(CASES)) {
  if (program.args.length > 0 && !program.args.includes(name)) continue;
  const cleanUps: (() => unknown)[] = [];
  try {
    await run({
      onDone: (cleanUp) => void cleanUps.unshift(cleanUp),
      skip: (reason) => console.error(`Skipped ${name}: ${reason}.`),
      async compare(comparison, ours, theirs) {
        const result = await interleave(comparison, ours, theirs, rounds);
        results.push(result);
        console.log(rowOf(result));
      },
    });
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}
if (write) writePage(results, rounds);
process.exitCode = results.every(meetsTarget) ? 0 : 1;
