// Uploads one file with a throwaway key: node upload.js FILE [SERVER]
import { createToken } from '@buzz/blossom-auth';
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { finalizeEvent, generateSecretKey } from 'nostr-tools/pure';

const [path = '', server = 'http://localhost:3000'] = process.argv.slice(2);
const body = await readFile(path);
const key = generateSecretKey();

const authorization = await createToken((event) => finalizeEvent(event, key), {
  verb: 'upload',
  hashes: [createHash('sha256').update(body).digest('hex')],
  servers: [server],
});
const answer = await fetch(new URL('/upload', server), {
  method: 'PUT',
  headers: { authorization },
  body,
});

console.log(answer.status, JSON.stringify(await answer.json(), null, 2));
process.exitCode = answer.ok ? 0 : 1;
