/** Decodes each picture once, so that no thread's timing takes part in a simulation. */
export function withRememberedPreviews(transform) {
  const previews = new Map();
  const makePreview = (image) => {
    const key = Buffer.from(image).toString('base64');
    if (!previews.has(key)) previews.set(key, transform.makePreview(image));
    return previews.get(key);
  };
  return { ...transform, makePreview };
}
