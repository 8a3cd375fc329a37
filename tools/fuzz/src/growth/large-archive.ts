// Cleans the archive at one path into another, and prints what that took.
import { withDocuments } from '@buzz/media-documents';
import { clean } from '@buzz/media-validation/clean';
import assert from 'node:assert/strict';
import { open } from 'node:fs/promises';
import { cpuSeconds, MIB } from '../usage.ts';

const [from = '', to = ''] = process.argv.slice(2);
const [input, output] = [await open(from), await open(to, 'w')];
const source = {
  size: (await input.stat()).size,
  async read(position: number, length: number): Promise<Uint8Array> {
    const { buffer, bytesRead } = await input.read(Buffer.allocUnsafe(length), { position });
    return buffer.subarray(0, bytesRead);
  },
};
const result = await clean(source, { policy: withDocuments(), maxBytes: { attachment: Infinity } });
assert.ok(result.status === 'cleaned', JSON.stringify(result));
for (let at = 0; at < result.content.size; at += MIB)
  await output.write(await result.content.read(at, MIB));
await Promise.all([input.close(), output.close()]);
const peakResidentMib = process.resourceUsage().maxRSS / 1024;
console.log(JSON.stringify({ removed: result.removed, cpuSecs: cpuSeconds(), peakResidentMib }));
