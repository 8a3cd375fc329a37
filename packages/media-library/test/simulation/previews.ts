/** Decodes each picture once, so that no thread's timing takes part in a simulation. */
export function remembered(makePreview) {
  const previews = new Map();
  return (image) => {
    const key = Buffer.from(image).toString('base64');
    if (!previews.has(key)) previews.set(key, makePreview(image));
    return previews.get(key);
  };
}
