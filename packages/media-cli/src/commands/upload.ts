import type { AcceptedFile, ByteSource } from '@buzz/media-validation';
import type { z } from 'zod';
import { forEach, type Run } from '../batch.ts';
import { authorization, Descriptor, type ServerOptions } from '../blossom.ts';
import { summaryOf, withCleaned, type SizeOption } from '../cleaning.ts';
import { demandJson, send, serverFailure } from '../http.ts';
import { loadIdentity, type Identity } from '../identity.ts';
import { piecesOf, sha256Of, withFile } from '../source.ts';

/** buzz judges a token once the body has arrived, and allows this long for video. */
const TOKEN_LIFETIME_SECS = 3600;

interface Upload {
  path: string;
  content: ByteSource;
  file: AcceptedFile;
}

async function put(
  run: Run,
  identity: Identity,
  server: URL,
  { path, content, file }: Upload,
): Promise<z.infer<typeof Descriptor>> {
  const { output, signal } = run;
  const url = new URL('/upload', server);
  const sha256 = await sha256Of(piecesOf(content, signal, output.progress(`hashing ${path}`)));
  const answer = await send(run, async () => ({
    method: 'PUT',
    url,
    headers: {
      ...(await authorization(identity, url, {
        verb: 'upload',
        hashes: [sha256],
        lifetimeSecs: TOKEN_LIFETIME_SECS,
      })),
      'content-type': file.mimeType,
      'content-length': content.size,
      'x-sha-256': sha256,
    },
    body: piecesOf(content, signal, output.progress(`uploading ${path}`)),
  }));
  const descriptor = await demandJson(answer, Descriptor);
  if (descriptor.sha256.toLowerCase() === sha256) return descriptor;
  throw serverFailure(
    'hash_mismatch',
    `The server stored other bytes than were sent, at ${descriptor.url}.`,
  );
}

export async function upload(
  run: Run,
  paths: string[],
  options: ServerOptions & SizeOption,
): Promise<void> {
  const identity = await loadIdentity(options.keyFile, run.output);
  await forEach(run, 'file', paths, (path) =>
    withFile(path, (original) =>
      withCleaned(run, path, original, options, async (result) => {
        const isCleaned = result.status === 'cleaned';
        const content = isCleaned ? result.content : original;
        const descriptor = await put(run, identity, options.server, {
          path,
          content,
          file: result.file,
        });
        const { removed, changes } = isCleaned ? result : { removed: [], changes: [] };
        const summary = isCleaned ? summaryOf(result) : 'an attachment, sent as it is';
        run.output.result(
          { ...descriptor, file: path, ok: true, removed, changes },
          [descriptor.url],
          `${path}: ${summary}`,
        );
      }),
    ),
  );
}
