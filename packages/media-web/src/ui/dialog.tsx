import { signal } from '@preact/signals';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { DeliberateButton } from './deliberate-button.tsx';
import { useFocusKeeper } from './focus.ts';
import { Icon } from './icon.tsx';
import { Messages } from './announcer.tsx';

const shown = signal<{ title: ComponentChildren; content: VNode } | undefined>(undefined);

/** Replaces the dialog that is open, if one is. */
export function openDialog(title: ComponentChildren, content: VNode): void {
  shown.value = { title, content };
}

export function closeDialog(): void {
  shown.value = undefined;
}

export const isDialogOpen = (): boolean => shown.value !== undefined;

export function OpenDialog(): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const body = useFocusKeeper<HTMLDivElement>();
  const { title, content } = shown.value ?? {};
  useLayoutEffect(() => {
    if (!content) return dialog.current?.close();
    dialog.current?.showModal();
    // Never a button, so that a key that is still held down approves nothing.
    (body.current?.querySelector<HTMLElement>('input, textarea') ?? body.current)?.focus();
  }, [content]);
  // The event comes late, when the next dialog may be open already.
  function onClose(): void {
    if (!dialog.current?.open) closeDialog();
  }

  return (
    <dialog ref={dialog} aria-labelledby="dialog-title" onClose={onClose}>
      <header>
        <h2 id="dialog-title" dir="auto">
          {title}
        </h2>
        <button class="quiet square" aria-label="Close" onClick={closeDialog}>
          <Icon name="close" />
        </button>
      </header>
      <div ref={body} class="stack" tabIndex={-1}>
        {content}
      </div>
      {content && <Messages />}
    </dialog>
  );
}

/** Ends a dialog that has nothing left to ask. */
export function Outcome({ children }: { children: ComponentChildren }): VNode {
  return (
    <>
      {children}
      <div class="actions">
        <button class="primary" onClick={closeDialog}>
          Done
        </button>
      </div>
    </>
  );
}

interface QuestionProps {
  children: ComponentChildren;
  action: string;
  refusal?: string;
  onAgree: () => void;
}

/** Asks before something that cannot be undone. */
export function Question({ children, action, refusal = 'Keep it', onAgree }: QuestionProps): VNode {
  function agree(): void {
    closeDialog();
    onAgree();
  }
  return (
    <>
      {children}
      <div class="actions">
        <button onClick={closeDialog}>{refusal}</button>
        <DeliberateButton class="danger" onClick={agree}>
          {action}
        </DeliberateButton>
      </div>
    </>
  );
}
