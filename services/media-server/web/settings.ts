import type { PageSettings } from '../src/page/page-settings.ts';

const encoded = document.querySelector<HTMLMetaElement>('meta[name="settings"]')?.content ?? '';

export const settings = JSON.parse(decodeURIComponent(encoded)) as PageSettings;
