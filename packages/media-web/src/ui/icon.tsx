import type { VNode } from 'preact';

const PATHS = {
  alert: 'M12 4 2.5 20h19zM12 10v4.5M12 17.2v.1',
  camera: 'M3 7h4l2-3h6l2 3h4v13H3zM8.5 13a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0',
  check: 'm5 12.5 4.5 4.5L19 7.5',
  close: 'm6 6 12 12M18 6 6 18',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  download: 'M12 4v11m-5-5 5 5 5-5M5 20h14',
  eye: 'M2 12q4-7 10-7t10 7q-4 7-10 7T2 12M9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0',
  file: 'M6 3h8l5 5v13H6zM13 3v6h6',
  key: 'M3 15.5a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0M11 12l9-8m-3 3 3 3',
  link: 'm10 14 4-4M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13m-4 4-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11',
  next: 'm9 5 7 7-7 7',
  pencil: 'm4 20 1-5L16 4l4 4L9 19zM13.5 6.5l4 4',
  phone: 'M7 3h10v18H7zM11 17.5h2',
  play: 'M8 5v14l11-7z',
  previous: 'm15 5-7 7 7 7',
  shield: 'M12 3 4.5 6v6q0 6 7.5 9 7.5-3 7.5-9V6zM9 12l2.2 2.2L15 10',
  sound: 'M4 10v4M8 7v10M12 4v16M16 8v8M20 11v2',
  trash: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5m4-5v5',
  upload: 'M12 16V4M7 9l5-5 5 5M4 15v5h16v-5',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  /** What it acts on, which a screen reader adds to the label. */
  subject?: string;
  onClick: () => void;
}

/** It ignores the second click of a double click: by then another row's button may be in its place. */
export function IconButton({ icon, label, subject, onClick }: IconButtonProps): VNode {
  return (
    <button
      type="button"
      class="quiet square"
      aria-label={subject ? `${label} ${subject}` : label}
      title={label}
      onClick={({ detail }) => detail > 1 || onClick()}
    >
      <Icon name={icon} />
    </button>
  );
}
