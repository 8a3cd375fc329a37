import type { ComponentChildren, VNode } from 'preact';
import { Icon } from './icon.tsx';

const TONES = {
  good: { icon: 'check', role: 'status' },
  caution: { icon: 'alert', role: 'status' },
  problem: { icon: 'alert', role: 'alert' },
} as const;

interface NoticeProps {
  tone: keyof typeof TONES;
  children: ComponentChildren;
}

export function Notice({ tone, children }: NoticeProps): VNode {
  return (
    <div class={`notice ${tone}`} role={TONES[tone].role}>
      <Icon name={TONES[tone].icon} />
      <div>{children}</div>
    </div>
  );
}
