import type { ComponentChildren, VNode } from 'preact';

interface Props {
  accept?: string;
  onFile: (file: File) => void;
  children: ComponentChildren;
}

export function FileButton({ accept = '', onFile, children }: Props): VNode {
  function pick(): void {
    const input = Object.assign(document.createElement('input'), { type: 'file', accept });
    input.addEventListener('change', () => input.files?.[0] && onFile(input.files[0]));
    input.click();
  }
  return (
    <button type="button" onClick={pick}>
      {children}
    </button>
  );
}

/** Handlers for a form that takes a dropped or pasted file, which is then not uploaded. */
export function takingFiles(onFile: (file: File) => void): {
  onDragOver: (event: DragEvent) => void;
  onDrop: (event: DragEvent) => void;
  onPaste: (event: ClipboardEvent) => void;
} {
  function take(event: Event, data: DataTransfer | null): void {
    const file = data?.files[0];
    if (!file) return;
    event.preventDefault();
    onFile(file);
  }
  return {
    onDragOver: (event) => event.preventDefault(),
    onDrop: (event) => take(event, event.dataTransfer),
    onPaste: (event) => take(event, event.clipboardData),
  };
}
