// What ZIP and tar have in common: which members go, and which archives must not change.
import type { ByteSource } from '@buzz/media-validation';
import { hasAscii } from '@buzz/media-validation/format';
import { Located, type Job } from './job.ts';
import { cannotClean } from './limits.ts';
import { REMARKS } from './text.ts';

const SYSTEM_FILE = /(?:^|\/)(?:__MACOSX(?:\/|$)|\.DS_Store$|Thumbs\.db$)/i;
const APPLE_DOUBLE = /(?:^|\/)\._[^/]*$/;

/** Finder and Explorer leave these. They hold previews, download addresses and names of other files. */
export async function isSystemFile(
  name: string,
  open: () => Promise<ByteSource>,
): Promise<boolean> {
  if (SYSTEM_FILE.test(name)) return true;
  return APPLE_DOUBLE.test(name) && hasAscii(await (await open()).read(0, 4), 0, '\0\x05\x16\x07');
}

/** Each row is a kind of package that lists its members' hashes, by the members that it always has. */
const SEALS: RegExp[][] = [
  [/^META-INF\/(?:MANIFEST\.MF|[^/]*signatures?[^/]*\.(?:xml|p7s))$/i], // JAR, XPI, ASiC
  [/^[^/]+\.dist-info\/RECORD$/], // Python wheel
  [/^[^/]+\.nuspec$/, /^\[Content_Types\]\.xml$/], // NuGet
  [/^(?:AppxBlockMap\.xml|extension\.vsixmanifest)$/],
  [/^(?:Payload\/)?[^/]+\/(?:Contents\/)?_CodeSignature\/CodeResources$/], // Apple's bundles
  [/^manifest\.json$/, /^(?:signature|repositories)$/], // Wallet passes, Docker images
  [/^oci-layout$/],
  [/^checksums\.yaml\.gz$/], // Ruby gem
  [/^(?:[^/]+\/)?bagit\.txt$/],
];

export function isSealed(names: readonly string[]): boolean {
  const bare = names.map((name) => name.replace(/^\.\//, ''));
  return SEALS.some((seal) => seal.every((member) => bare.some((name) => member.test(name))));
}

/** A sealed package goes as it is, but not in silence if it holds a location. */
export async function leaveWhole(
  source: ByteSource,
  search: () => Promise<void>,
): Promise<ByteSource> {
  try {
    await search();
    return source;
  } catch (error) {
    if (!(error instanceof Located) || error.refusal.code !== 'location_found') throw error;
    throw cannotClean(
      `The package holds a location in "${error.part}", and removing it would break its hashes or signature`,
    );
  }
}

export function remarkOnMembers(names: readonly string[], job: Job): void {
  if (names.some((name) => /(?:^|\/)\.git\/HEAD$/.test(name))) job.remark(REMARKS.history);
}
