type Half = 'media' | 'pairing';

/** A package may import its own layer and those before it. Nothing imports a command. */
const LAYERS = ['pure', 'io', 'command'] as const;

export interface Standing {
  half: Half;
  layer: (typeof LAYERS)[number];
  /** Pure packages do so by definition. */
  runsInBrowsers?: true;
  /** It is bundled whole, so all that it imports is a development dependency. */
  isPage?: true;
  /** It starts faster as a bundle, and what is in that is a development dependency. */
  isBundled?: true;
}

export const PACKAGES: Record<string, Standing> = {
  '@buzz/media-validation': { half: 'media', layer: 'pure' },
  '@buzz/media-documents': { half: 'media', layer: 'pure' },
  '@buzz/blossom-auth': { half: 'media', layer: 'pure' },
  '@buzz/bucket-index': { half: 'media', layer: 'pure' },
  '@buzz/blossom-client': { half: 'media', layer: 'io', runsInBrowsers: true },
  '@buzz/media-web': { half: 'media', layer: 'io', isPage: true },
  '@buzz/media-transform': { half: 'media', layer: 'io' },
  '@buzz/media-library': { half: 'media', layer: 'io' },
  '@buzz/media-cli': { half: 'media', layer: 'command', isBundled: true },
  '@buzz/media-server': { half: 'media', layer: 'command' },
  '@buzz/pairing-qr': { half: 'pairing', layer: 'pure' },
  '@buzz/pairing-core': { half: 'pairing', layer: 'pure' },
  '@buzz/pairing-client': { half: 'pairing', layer: 'io', runsInBrowsers: true },
  '@buzz/pairing-cli': { half: 'pairing', layer: 'command' },
  '@buzz/pair-relay': { half: 'pairing', layer: 'command', isBundled: true },
};

export const runsInBrowsers = (standing: Standing): boolean =>
  standing.layer === 'pure' || standing.runsInBrowsers === true;

const UNPUBLISHED = 'which is not a published package';

/** Says why one workspace package may not import another, if it may not. */
export function objectionTo(importer: Standing, importedName: string): string | undefined {
  const imported = PACKAGES[importedName];
  if (!imported) return UNPUBLISHED;
  if (imported.half !== importer.half) return `which belongs to the ${imported.half} half`;
  if (imported.layer === 'command') return 'which is a command or a service';
  if (LAYERS.indexOf(imported.layer) > LAYERS.indexOf(importer.layer)) return 'which is not pure';
  return undefined;
}

/** The same for the page, which is where the two halves meet. */
export function objectionInPage(importedName: string): string | undefined {
  const imported = PACKAGES[importedName];
  if (!imported) return UNPUBLISHED;
  return runsInBrowsers(imported) ? undefined : 'which does not run in browsers';
}
