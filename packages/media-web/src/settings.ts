import type { PageSettings } from './hosting/index.ts';

const encoded = document.querySelector<HTMLMetaElement>('meta[name="settings"]')?.content ?? '';

export const settings = JSON.parse(decodeURIComponent(encoded)) as PageSettings;
