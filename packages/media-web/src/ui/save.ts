const KEPT_MS = 60_000;

export function saveAs(name: string, content: BlobPart): void {
  // A blob's URL has this page's origin, so it must never be shown as a document.
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
