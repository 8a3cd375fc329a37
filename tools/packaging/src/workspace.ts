import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as z from 'zod';

export const ROOT: string = resolve(import.meta.dirname, '../../..');

const names = z.record(z.string(), z.string()).default({});
const manifest = z
  .object({
    name: z.string(),
    bin: names,
    exports: names,
    dependencies: names,
    optionalDependencies: names,
  })
  .transform(({ dependencies, optionalDependencies, ...rest }) => ({
    ...rest,
    dependencies: { ...dependencies, ...optionalDependencies },
  }));

/** Its `dependencies` include the optional ones. */
export function readManifest(folder: string): z.output<typeof manifest> {
  return manifest.parse(JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')));
}

/** The folders of the packages that are published, from the root, as `packages/pairing-qr`. */
export const PUBLISHED: string[] = ['packages', 'services'].flatMap((group) =>
  readdirSync(join(ROOT, group), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => `${group}/${entry.name}`),
);
