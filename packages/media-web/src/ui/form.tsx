import type { ComponentChildren, VNode } from 'preact';
import { Notice } from './notice.tsx';
import { useAction } from './use-action.ts';

interface FormProps {
  /** The label of the button that submits. */
  action: string;
  onSubmit: (fields: FormData) => Promise<void>;
  onCancel?: () => void;
  children: ComponentChildren;
}

/** Fields that are sent to the server. A failure is shown beside them, and keeps what was typed. */
export function Form({ action, onSubmit, onCancel, children }: FormProps): VNode {
  const { isBusy, problem, run } = useAction();
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    run(() => onSubmit(new FormData(form)).then(() => form.reset()));
  }
  return (
    <form class="stack" onSubmit={submit}>
      {children}
      {problem && <Notice tone="problem">{problem}</Notice>}
      <div class="actions">
        {onCancel && (
          <button type="button" onClick={onCancel}>
            Cancel
          </button>
        )}
        <button class="primary" aria-disabled={isBusy}>
          {action}
        </button>
      </div>
    </form>
  );
}

export function textOf(fields: FormData, name: string): string {
  const value = fields.get(name);
  return typeof value === 'string' ? value.trim() : '';
}
