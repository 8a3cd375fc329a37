import type { Descriptor } from '@buzz/blossom-client';
import { decode, isBlurhashValid } from 'blurhash';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { canRead } from '../server/read-cookie.ts';
import { formatDuration } from '../ui/format.ts';
import { Icon } from '../ui/icon.tsx';
import { kindOf, nameOf, pathOf } from './facts.ts';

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

function Thumbnail({ url }: { url: string }): VNode {
  const [isLoaded, setLoaded] = useState(false);
  return (
    <img
      src={pathOf(url)}
      alt=""
      loading="lazy"
      draggable={false}
      data-loaded={isLoaded}
      onLoad={() => setLoaded(true)}
    />
  );
}

/** A small picture of a file, or else a sign of its kind. */
export function Preview({ file }: { file: Descriptor }): VNode {
  const { url, blurhash, thumb, duration } = file;
  const kind = kindOf(file);
  return (
    <span class="preview" aria-hidden="true">
      {!thumb && (
        <span class="sign">
          <Icon name={kind === 'audio' ? 'sound' : kind === 'video' ? 'play' : 'file'} />
          {/\.(\w{1,5})$/.exec(nameOf(file))?.[1]}
        </span>
      )}
      {blurhash && <Blur blurhash={blurhash} />}
      {canRead.value && thumb && <Thumbnail url={thumb} />}
      {canRead.value && !thumb && kind === 'video' && (
        <video src={`${pathOf(url)}#t=0.001`} preload="metadata" muted tabIndex={-1} />
      )}
      {duration !== undefined && (
        <span class="duration">
          <Icon name="play" />
          {formatDuration(duration)}
        </span>
      )}
    </span>
  );
}

/** The file itself, where a browser can show or play it without running anything. */
export function FullView({ file }: { file: Descriptor }): VNode {
  const [hasFailed, setFailed] = useState(false);
  const kind = canRead.value && !hasFailed ? kindOf(file) : undefined;
  const source = { src: pathOf(file.url), onError: () => setFailed(true) };
  const poster = file.thumb && pathOf(file.thumb);
  return (
    <div class="full-view">
      {kind === 'image' && <img {...source} alt={nameOf(file)} />}
      {kind === 'video' && <video {...source} poster={poster} controls autoplay playsInline />}
      {(kind === 'audio' || !kind) && <Preview file={file} />}
      {kind === 'audio' && <audio {...source} controls autoplay />}
      {hasFailed && <p class="muted">This browser could not open it. Download it instead.</p>}
    </div>
  );
}
