import type { Preparer, Uploaded } from '@buzz/blossom-client';
import { prepare } from '@buzz/blossom-client/prepare';
import { basename } from 'node:path';
import type { Run } from '../batch.ts';
import { cleanWithCodecs, limitsOf, summaryOf, type CleaningFlags } from '../cleaning.ts';
import { connect, watchOf, type ServerFlags } from '../connect.ts';
import { usageError } from '../failure.ts';
import { forEachFile, isFolder } from '../files.ts';

interface UploadFlags extends ServerFlags, CleaningFlags {
  asIs?: boolean;
  /** False for `--no-name`. */
  name?: string | false;
}

async function remarksOn(path: string, uploaded: Uploaded, flags: UploadFlags): Promise<string[]> {
  const { cleanedBy, wasOwned } = uploaded;
  const untouched = flags.asIs ? 'sent as it is' : 'an attachment, sent as it is';
  return [
    ...(cleanedBy === 'nobody' ? [`${path}: ${untouched}`] : await summaryOf(path, uploaded)),
    ...(wasOwned ? [`${path}: you had uploaded this file already`] : []),
  ];
}

export async function upload(run: Run, paths: string[], flags: UploadFlags): Promise<void> {
  if (flags.name && (paths.length > 1 || paths.some(isFolder)))
    throw usageError('--name is for one file.');

  let path = '';
  const prepareHere: Preparer = async (input, job, watch) => {
    const { secretKey } = await identity();
    return prepare(input, job, {
      ...watch,
      clean: (source, rules) => cleanWithCodecs(run, { path, source }, rules, flags),
      isOwnKey: (bytes) => Buffer.compare(bytes, secretKey) === 0,
    });
  };
  const { client, identity } = await connect(run, flags, prepareHere);
  await identity();

  await forEachFile(run, paths, async (file) => {
    path = file.path;
    const uploaded = await client.upload(file.source, {
      ...watchOf(run, path),
      name: flags.name || basename(path),
      sendsName: flags.name !== false,
      asIs: flags.asIs,
      policy: flags.policy,
      maxBytes: limitsOf(flags),
      // Ctrl-C is a pause here: the same command goes on where this one ended.
      keepsParts: true,
    });
    const { descriptor, ...treatment } = uploaded;
    run.output.result(
      { ...descriptor, file: path, ok: true, ...treatment },
      [descriptor.url],
      await remarksOn(path, uploaded, flags),
    );
  });
}
