// Cleans and validates each document bomb, and prints what came of it and what that took.
import { withDocuments } from '@buzz/media-documents';
import { validate } from '@buzz/media-validation';
import { clean } from '@buzz/media-validation/clean';
import { cpuSeconds } from '../usage.ts';
import { DOCUMENT_BOMBS, MARKUP_BOMBS } from './documents.ts';

const options = { policy: withDocuments() };
const results = [];
for (const [name, make] of Object.entries({ ...DOCUMENT_BOMBS, ...MARKUP_BOMBS })) {
  const file = make();
  for (const verb of name in DOCUMENT_BOMBS ? [clean, validate] : [clean]) {
    const before = cpuSeconds();
    const result = await verb(file, options);
    const refusal =
      'refusals' in result ? result.refusals[0] : 'refusal' in result && result.refusal;
    const code = refusal ? refusal.code : 'accepted';
    results.push({ name: `${name}, ${verb.name}`, code, cpuSecs: cpuSeconds() - before });
  }
}
console.log(JSON.stringify({ results, peakResidentMib: process.resourceUsage().maxRSS / 1024 }));
