import { decode, isBlurhashValid } from 'blurhash';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { pathOf, readPrivately } from '../blossom/api.ts';
import type { Identity } from '../keys/identity.ts';
import { settings } from '../settings.ts';
import { Icon } from '../ui/icon.tsx';
import type { Item } from './listing.ts';

const BLUR_PIXELS = 24;

function Blur({ blurhash }: { blurhash: string }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    // A bucket that another server filled may hold anything.
    if (!isBlurhashValid(blurhash).result) return;
    const image = new ImageData(BLUR_PIXELS, BLUR_PIXELS);
    image.data.set(decode(blurhash, BLUR_PIXELS, BLUR_PIXELS));
    canvas.current?.getContext('2d')?.putImageData(image, 0, 0);
  }, [blurhash]);
  return <canvas ref={canvas} width={BLUR_PIXELS} height={BLUR_PIXELS} />;
}

/** An `<img>` cannot sign, so where reads are private the picture is fetched for it. */
function useSource(path: string, owner: Identity): string | undefined {
  const [fetched, setFetched] = useState<string>();
  useEffect(() => {
    if (!settings.hasPrivateReads) return undefined;
    const fetching = readPrivately(owner, path).then(
      (blob) => URL.createObjectURL(new Blob([blob], { type: 'image/jpeg' })),
      // The blur stays.
      () => undefined,
    );
    void fetching.then(setFetched);
    return () => void fetching.then((url) => url && URL.revokeObjectURL(url));
  }, [path, owner.pubkey]);
  return settings.hasPrivateReads ? fetched : path;
}

function Thumbnail({ path, owner }: { path: string; owner: Identity }): VNode | null {
  const source = useSource(path, owner);
  const [isLoaded, setLoaded] = useState(false);
  if (!source) return null;
  return (
    <img
      src={source}
      alt=""
      loading="lazy"
      draggable={false}
      data-loaded={isLoaded}
      onLoad={() => setLoaded(true)}
    />
  );
}

export function Preview({ item, owner }: { item: Item; owner: Identity }): VNode {
  const { url, type, blurhash, thumb } = item;
  const isVideo = type.startsWith('video/');
  return (
    // For the pointer. The file's name is the same link.
    <a
      class="preview"
      href={settings.hasPrivateReads ? undefined : url}
      target="_blank"
      rel="noreferrer"
      aria-hidden="true"
      tabIndex={-1}
    >
      {blurhash && <Blur blurhash={blurhash} />}
      {thumb && <Thumbnail path={pathOf(thumb)} owner={owner} />}
      {isVideo && !thumb && !settings.hasPrivateReads && (
        <video src={`${pathOf(url)}#t=0.001`} preload="metadata" muted tabIndex={-1} />
      )}
      {(isVideo || !thumb) && (
        <span class="badge">
          <Icon name={isVideo ? 'play' : 'file'} />
        </span>
      )}
    </a>
  );
}
