import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { SEED_FOLDER } from '../seeds.ts';
import type { Input } from '../targets/target.ts';

/** So that a run which is interrupted leaves no half of a file. */
export function replaceFile(path: string, content: string | Buffer): void {
  writeFileSync(`${path}.part`, content);
  renameSync(`${path}.part`, path);
}

const corpusPath = (target: string): string => join(SEED_FOLDER, `../corpus/${target}.json.br`);

/** A JSON list of strings, in Brotli. A file has one character for each byte. */
export function saveCorpus(target: string, inputs: readonly string[]): void {
  const json = JSON.stringify(inputs.toSorted());
  const params = { [constants.BROTLI_PARAM_QUALITY]: 6 };
  replaceFile(corpusPath(target), brotliCompressSync(json, { params }));
}

export function savedCorpus(target: string): string[] {
  if (!existsSync(corpusPath(target))) return [];
  return JSON.parse(brotliDecompressSync(readFileSync(corpusPath(target))).toString()) as string[];
}

/** Text is saved as JSON, since it may hold half a surrogate pair. Gives the file's path. */
export function saveInput(stem: string, input: string | Uint8Array): string {
  const isText = typeof input === 'string';
  const path = `${stem}.${isText ? 'json' : 'bin'}`;
  writeFileSync(path, isText ? JSON.stringify(input) : input);
  return path;
}

export const savedInput = (path: string): Input =>
  path.endsWith('.json') ? (JSON.parse(readFileSync(path, 'utf8')) as string) : readFileSync(path);
