import { createToken } from '@buzz/blossom-auth';
import { repositoryRoot, scratchFolder, TestProcess } from '@buzz/test-support';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { finalizeEvent, generateSecretKey, getPublicKey } from 'nostr-tools/pure';

export async function startService(name, env, onDone) {
  const main = join(repositoryRoot, 'services', name, 'dist/main.js');
  const service = new TestProcess(process.execPath, [main], { env, cwd: scratchFolder(onDone) });
  onDone(() => service.stop('SIGKILL'));
  const [, address] = await service.waitFor(/"url":"\w+:\/\/([^"/]+).*"msg":"listening"/);
  return address;
}

export const hashOf = (bytes) => createHash('sha256').update(bytes).digest('hex');

const key = generateSecretKey();

export const pubkey = getPublicKey(key);

export async function signed(scope) {
  return { authorization: await createToken((template) => finalizeEvent(template, key), scope) };
}

export const signedFor = (...files) => signed({ verb: 'upload', hashes: files.map(hashOf) });
