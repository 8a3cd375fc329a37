// Cleans each bomb, and prints what came of it and what that took.
import { cleanMedia } from '@buzz/media-transform';
import { fixture } from '@buzz/test-support';
import { tmpdir } from 'node:os';
import { cpuSeconds } from '../usage.ts';
import { BOMBS } from './bombs.ts';

const options = { tempFolder: tmpdir() };
// Loading the codecs is not a bomb's cost.
await cleanMedia(fixture('refused/phone.heic'), options);

const results = [];
for (const [name, make] of Object.entries(BOMBS)) {
  const file = make();
  const before = cpuSeconds();
  const result = await cleanMedia(file, options);
  const outcome = result.status === 'refused' ? result.refusal.code : result.status;
  results.push({ name, outcome, cpuSecs: cpuSeconds() - before });
}
console.log(JSON.stringify({ results, peakResidentMib: process.resourceUsage().maxRSS / 1024 }));
