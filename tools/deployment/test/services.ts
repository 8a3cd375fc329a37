import { createToken } from '@buzz/blossom-auth';
import { repositoryRoot, scratchFolder, TestProcess } from '@buzz/test-support';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { finalizeEvent, generateSecretKey } from 'nostr-tools/pure';

export async function startService(name, env, onDone) {
  const main = join(repositoryRoot, 'services', name, 'dist/main.js');
  const service = new TestProcess(process.execPath, [main], { env, cwd: scratchFolder(onDone) });
  onDone(() => service.stop('SIGKILL'));
  const [, address] = await service.waitFor(/"url":"\w+:\/\/([^"/]+).*"msg":"listening"/);
  return address;
}

export const hashOf = (bytes) => createHash('sha256').update(bytes).digest('hex');

const key = generateSecretKey();

export async function signedFor(...files) {
  const sign = (template) => finalizeEvent(template, key);
  return { authorization: await createToken(sign, { verb: 'upload', hashes: files.map(hashOf) }) };
}
