import { describeRemoved } from '@buzz/media-validation/clean';
import type { VNode } from 'preact';
import { DeliberateButton } from '../ui/deliberate-button.tsx';
import { Icon } from '../ui/icon.tsx';
import { dismiss, sendOriginal, type Stage, type Upload } from './queue.ts';
import { UploadRow } from './upload-row.tsx';

type Asking = Extract<Stage, { name: 'asking' }>;

const NEEDS: Record<Asking['kind'], string> = {
  image: 'Needs turning, scaling or converting to sRGB.',
  heif: 'Needs converting to JPEG or PNG.',
  video: 'Needs converting to MP4 with H.264.',
  cut_short: 'Ends early, and needs decoding to see whether the picture is whole.',
};

/** HEIC and some videos are not searched here, so finding no location must not read as having none. */
function describeContents(found: Asking['removed']): string {
  const named = found.filter((kind) => kind !== 'other');
  const caution = named.includes('location') ? '' : 'It may say where it was taken.';
  return named.length > 0 ? `It holds: ${describeRemoved(named)}. ${caution}` : caution;
}

/** One question for all, since a phone's photos mostly come in batches that all need it. */
export function Consent({ waiting }: { waiting: [Upload, Asking][] }): VNode {
  const isOne = waiting.length === 1;
  const forAll = (act: (upload: Upload) => void) => () => waiting.forEach(([each]) => act(each));
  return (
    <div class="consent panel stack" role="group" aria-labelledby="consent-title">
      <div>
        <h3 id="consent-title">
          <Icon name="eye" />
          The server will see the {isOne ? 'original' : 'originals'}
        </h3>
        <p>
          This page cannot clean {isOne ? 'this file' : 'these files'} by itself. The server can do
          it, and keeps only the cleaned copy, but it first receives everything, metadata included.{' '}
          <strong>{isOne ? 'It has' : 'They have'} not been sent.</strong>
        </p>
      </div>
      <ul>
        {waiting.map(([upload, { kind, removed }]) => (
          <UploadRow key={upload} upload={upload} dismissal="Leave out">
            <p>
              {NEEDS[kind]} <strong>{describeContents(removed)}</strong>
            </p>
          </UploadRow>
        ))}
      </ul>
      <div class="actions">
        <button onClick={forAll(dismiss)}>Don’t send</button>
        <DeliberateButton class="primary" subject={waiting.length} onClick={forAll(sendOriginal)}>
          Send {isOne ? 'the original' : `${waiting.length} originals`}
        </DeliberateButton>
      </div>
    </div>
  );
}
