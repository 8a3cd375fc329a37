import { PAGE_FOLDER } from '@buzz/media-web';
import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';

export interface Asset {
  bytes: Buffer;
  gzipped: Buffer;
  etag: string;
}

async function load(name: string): Promise<[string, Asset]> {
  const bytes = await readFile(new URL(name, PAGE_FOLDER));
  const etag = `"${createHash('sha256').update(bytes).digest('base64url')}"`;
  return [name, { bytes, etag, gzipped: await promisify(gzip)(bytes) }];
}

let assets: Map<string, Asset> | undefined;

/** A name from a request is looked up, and never becomes a path. */
export async function findAsset(name: string): Promise<Asset | undefined> {
  assets ??= new Map(await Promise.all((await readdir(PAGE_FOLDER)).map(load)));
  return assets.get(name);
}
