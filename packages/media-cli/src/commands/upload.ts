import type { AcceptedFile, ByteSource } from '@buzz/media-validation';
import type { OutgoingHttpHeaders } from 'node:http';
import type { z } from 'zod';
import { forEach, type Run } from '../batch.ts';
import { authorization, Descriptor, type ServerOptions } from '../blossom.ts';
import { summaryOf, withCleaned, type SizeOption } from '../cleaning.ts';
import { Failure } from '../failure.ts';
import { demandJson, HUNG_UP, send, serverFailure } from '../http.ts';
import { loadIdentity, type Identity } from '../identity.ts';
import { piecesOf, sha256Of, withFile } from '../source.ts';

/** buzz judges a token once the body has arrived, and allows this long for video. */
const TOKEN_LIFETIME_SECS = 3600;

/** The answers to a preflight that explain a failed upload. */
const REASONS = new Set([401, 402, 403, 413, 415, 429, 507]);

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
  const signed = async (): Promise<OutgoingHttpHeaders> => ({
    ...(await authorization(identity, url, {
      verb: 'upload',
      hashes: [sha256],
      lifetimeSecs: TOKEN_LIFETIME_SECS,
    })),
    'x-sha-256': sha256,
  });
  const answer = await send(run, async () => ({
    method: 'PUT',
    url,
    headers: { ...(await signed()), 'content-type': file.mimeType, 'content-length': content.size },
    body: piecesOf(content, signal, output.progress(`uploading ${path}`)),
  })).catch(async (error: unknown) => {
    if (!(error instanceof Failure) || error.code !== HUNG_UP) throw error;
    // A server that refuses and hangs up at once loses its answer, so ask for it again (BUD-06).
    const preflight = await send(run, async () => ({
      method: 'HEAD',
      url,
      headers: {
        ...(await signed()),
        'x-content-type': file.mimeType,
        'x-content-length': content.size,
      },
    })).catch(() => undefined);
    if (preflight && REASONS.has(preflight.statusCode ?? 0)) return preflight;
    preflight?.destroy();
    throw error;
  });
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
