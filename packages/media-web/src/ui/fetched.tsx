import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { explain } from '../server/problems.ts';
import { Notice } from './notice.tsx';

export function Failure({ error, onRetry }: { error: unknown; onRetry: () => void }): VNode {
  return (
    <Notice tone="problem">
      <p>{explain(error)}</p>
      <div class="row">
        <button class="small" onClick={onRetry}>
          Try again
        </button>
      </div>
    </Notice>
  );
}

interface FetchedProps<Value> {
  from: () => Promise<Value>;
  /** `reload` fetches it again, and the old value stays on show meanwhile. */
  children: (value: Value, reload: () => void) => ComponentChildren;
}

/** Something that the server has to be asked for. */
export function Fetched<Value>({ from, children }: FetchedProps<Value>): VNode {
  const [outcome, setOutcome] = useState<{ value: Value } | { error: unknown }>();
  const [round, setRound] = useState(0);
  useEffect(() => {
    let isLatest = true;
    from().then(
      (value) => isLatest && setOutcome({ value }),
      (error: unknown) => isLatest && setOutcome({ error }),
    );
    return () => void (isLatest = false);
  }, [round]);
  const reload = (): void => setRound((before) => before + 1);

  if (!outcome) return <p class="waiting">Loading…</p>;
  if ('error' in outcome) return <Failure error={outcome.error} onRetry={reload} />;
  return <>{children(outcome.value, reload)}</>;
}
