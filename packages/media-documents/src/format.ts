import type { FileType, Format } from '@buzz/media-validation';
import type { Handler } from './job.ts';

export interface DocumentFormat extends Format {
  loadHandler: () => Promise<Handler>;
}

type Description = Pick<DocumentFormat, 'name' | 'recognise' | 'loadHandler'> & {
  /** Each type by its extension. */
  types: Record<string, string>;
};

/** A format whose code is loaded only when such a file arrives. */
export function documentFormat(description: Description): DocumentFormat {
  const { loadHandler } = description;
  const types = Object.entries(description.types).map(([ext, mimeType]) => ({ mimeType, ext }));
  return {
    ...description,
    kind: 'attachment',
    types: types as [FileType, ...FileType[]],

    async validate(source, rules, type) {
      const accepted = { ok: true, file: { kind: 'attachment', ...type } } as const;
      if (rules.keepMetadata) return accepted;
      const [{ searchDocument }, handler] = await Promise.all([
        import('./inside.ts'),
        loadHandler(),
      ]);
      return (await searchDocument(handler, source, rules)) ?? accepted;
    },

    async loadCleaner() {
      const [{ cleanDocument }, handler] = await Promise.all([
        import('./inside.ts'),
        loadHandler(),
      ]);
      return (source, context) => cleanDocument(handler, source, context);
    },
  };
}
