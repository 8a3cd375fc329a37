import type { Descriptor, Uploaded } from '@buzz/blossom-client';
import { describeRemoved } from '@buzz/media-validation/clean';
import { nameOf } from '../files/facts.ts';

/** What became of a file, in words. Only the tab that uploaded it knows this. */
export interface Outcome {
  isCleaned: boolean;
  headline: string;
  particulars: string;
  /** What its owner should not overlook. */
  remarks: string[];
}

const HEADLINES: Record<Uploaded['cleanedBy'], string> = {
  device: 'Cleaned on this device.',
  server: 'Cleaned on this device, and converted by the server.',
  nobody: 'Sent as it is.',
};

function remarkOnTwin(twin: Descriptor | undefined, now: Descriptor): string {
  const isRenamed = twin && nameOf(twin) !== nameOf(now);
  const as = isRenamed ? ` as “${nameOf(twin)}”` : '';
  return `You already had the same content${as}. It is listed once, as “${nameOf(now)}”.`;
}

interface Circumstances {
  /** The same content, as it was listed before. */
  twin: Descriptor | undefined;
  wasAgreed: boolean;
}

export function outcomeOf(uploaded: Uploaded, { twin, wasAgreed }: Circumstances): Outcome {
  const { cleanedBy, removed, changes, remarks, wasOwned, descriptor } = uploaded;
  const isCleaned = cleanedBy !== 'nobody';
  const particulars = [
    removed.length > 0 ? `Removed: ${describeRemoved(removed)}.` : 'It held no metadata.',
    changes.length > 0 ? `It was ${new Intl.ListFormat('en-GB').format(changes)}.` : '',
  ];
  return {
    isCleaned,
    headline: cleanedBy === 'server' && wasAgreed ? 'Cleaned by the server.' : HEADLINES[cleanedBy],
    particulars: isCleaned ? particulars.join(' ').trim() : '',
    remarks: wasOwned || twin ? [...remarks, remarkOnTwin(twin, descriptor)] : remarks,
  };
}
