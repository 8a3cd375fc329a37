import { computed } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { isAway } from '../server/reach.ts';
import { useFocusKeeper } from '../ui/focus.ts';
import { formatCount } from '../ui/format.ts';
import { Notice } from '../ui/notice.tsx';
import { Consent } from './consent.tsx';
import {
  cancelAll,
  canRetry,
  clearFinished,
  isUnderWay,
  isUneventful,
  retryAll,
  uploads,
} from './queue.ts';
import { UploadRow } from './upload-row.tsx';
import type { Stage, Upload } from './upload.ts';

/** A longer list shows only what is at work or needs a look. */
const SHOWN_WHOLE = 50;

const where = (test: (stage: Stage) => boolean): Upload[] =>
  uploads.value.filter(({ stage }) => test(stage.value));

/** The client waits by itself during a resumable upload, and the queue between two tries. */
const isHeldUp = computed(() =>
  where(({ name }) => name === 'working').some(({ activity: { value: activity } }) =>
    activity.stage === 'waiting' ? activity.reason === 'away' : activity.stage === 'retrying',
  ),
);

function Summary(): VNode {
  const count = (name: Stage['name']): number => where((stage) => stage.name === name).length;
  const [done, failed, underWay] = [count('done'), count('failed'), where(isUnderWay).length];
  const all = formatCount(uploads.value.length - count('cancelled'), 'file');
  return (
    <div class="summary">
      <h2>
        {count('cancelled') === uploads.value.length
          ? 'Nothing was uploaded'
          : `Uploaded ${done.toLocaleString('en')} of ${all}`}
        {failed > 0 && <span class="failure"> · {failed.toLocaleString('en')} failed</span>}
      </h2>
      {(isHeldUp.value || where(canRetry).length > 0) && (
        <button class="small" onClick={retryAll}>
          Retry all
        </button>
      )}
      {underWay > 1 && (
        <button key="cancel" class="small quiet" onClick={cancelAll}>
          Cancel all
        </button>
      )}
      {underWay === 0 && (
        <button
          key="clear"
          class="small quiet"
          onClick={({ detail }) => detail > 1 || clearFinished()}
        >
          Clear
        </button>
      )}
    </div>
  );
}

export function UploadList(): VNode {
  const section = useFocusKeeper<HTMLElement>();
  // A file can be dropped far down the page, and a question about it must not go unseen.
  useEffect(() => {
    if (uploads.value.length > 0) section.current?.scrollIntoView({ block: 'nearest' });
  }, [uploads.value]);
  const listed = where(({ name }) => name !== 'asking');
  const shown =
    listed.length <= SHOWN_WHOLE
      ? listed
      : listed.filter(({ stage }) => stage.value.name !== 'queued' && !isUneventful(stage.value));
  return (
    <section ref={section} class="uploads" aria-label="Uploads" tabIndex={-1}>
      {(isAway.value || isHeldUp.value) && (
        <Notice tone="caution">
          The server is not answering. This page keeps trying, and goes on by itself when it is
          back.
        </Notice>
      )}
      <Consent uploads={where(({ name }) => name === 'asking')} />
      {listed.length > 0 && (
        <div class="panel">
          <Summary />
          <ul tabIndex={0} aria-label="Each upload">
            {shown.map((upload) => (
              <UploadRow key={upload} upload={upload} />
            ))}
          </ul>
        </div>
      )}
    </section>
  );
}
