import { describeRemoved, type Removed } from '@buzz/media-validation/clean';

/** What only the tab that uploaded a file knows. The server keeps none of it. */
export interface Origin {
  name: string;
  cleanedBy: 'browser' | 'server' | 'nobody';
  removed: Removed[];
  /** Past participles, such as "turned". */
  changes?: string[] | undefined;
}

/** What became of the file, and then the particulars. */
export function describeOrigin({ cleanedBy, removed, changes = [] }: Origin): [string, string] {
  if (cleanedBy === 'nobody') return ['Sent as it is.', 'Only photos and videos are cleaned.'];
  const particulars = [
    removed.length > 0 ? `Removed: ${describeRemoved(removed)}.` : 'It held no metadata.',
    changes.length > 0 ? `It was ${new Intl.ListFormat('en-GB').format(changes)}.` : '',
  ];
  return [
    cleanedBy === 'browser' ? 'Cleaned on this device.' : 'Cleaned by the server.',
    particulars.join(' ').trim(),
  ];
}
