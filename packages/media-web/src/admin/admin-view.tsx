import type { Admin } from '@buzz/blossom-client';
import type { ComponentChildren, VNode } from 'preact';
import { useFocusKeeper } from '../ui/focus.ts';
import { Members, UsageByPerson } from './members.tsx';
import { Moderation } from './moderation.tsx';

function Part({ title, children }: { title: string; children: ComponentChildren }): VNode {
  const section = useFocusKeeper<HTMLElement>();
  return (
    <section ref={section} class="panel stack" aria-label={title} tabIndex={-1}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function AdminView({ admin }: { admin: Admin }): VNode {
  return (
    <>
      <Part title="Members">
        <Members admin={admin} />
      </Part>
      <Part title="Usage">
        <UsageByPerson admin={admin} />
      </Part>
      <Part title="Reports">
        <Moderation admin={admin} />
      </Part>
    </>
  );
}
