import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

const FRAME_MS = 150;
/** Enough for a code that fills a tenth of a photo's width. */
const MAX_SIDE = 2048;

async function readCode(
  picture: CanvasImageSource,
  width: number,
  height: number,
): Promise<string | undefined> {
  const { readQrCode } = await import('@buzz/pairing-qr/scan');
  const scale = Math.min(1, MAX_SIDE / Math.max(width, height));
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  const context = canvas.getContext('2d', { willReadFrequently: true });
  if (!context) return undefined;
  // A transparent background would read as black.
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return readQrCode(context.getImageData(0, 0, canvas.width, canvas.height));
}

export async function codeInPicture(file: File): Promise<string> {
  const picture = await createImageBitmap(file).catch((cause: unknown) => {
    throw new Error('That file is not a picture that this browser can open.', { cause });
  });
  const text = await readCode(picture, picture.width, picture.height).finally(() =>
    picture.close(),
  );
  if (text !== undefined) return text;
  throw new Error('No QR code could be read in that picture. Try a closer, sharper one.');
}

async function watch(
  video: HTMLVideoElement,
  onText: (text: string) => void,
  closed: AbortSignal,
): Promise<void> {
  const wanted = { video: { facingMode: 'environment', width: { ideal: 1280 } } };
  const stream = await navigator.mediaDevices.getUserMedia(wanted);
  try {
    video.srcObject = stream;
    let last: string | undefined;
    while (!closed.aborted) {
      const hasFrame = video.readyState >= video.HAVE_CURRENT_DATA;
      const text = hasFrame
        ? await readCode(video, video.videoWidth, video.videoHeight)
        : undefined;
      if (text !== undefined && text !== last && !closed.aborted) onText(text);
      last = text ?? last;
      await new Promise((resolve) => setTimeout(resolve, FRAME_MS));
    }
  } finally {
    for (const track of stream.getTracks()) track.stop();
  }
}

interface Props {
  /** Hears of each new QR code in view. */
  onText: (text: string) => void;
  onFailure: () => void;
}

/** The camera runs while this is shown. No picture leaves the device. */
export function Camera({ onText, onFailure }: Props): VNode {
  const video = useRef<HTMLVideoElement>(null);
  useEffect(() => {
    const closing = new AbortController();
    if (video.current) watch(video.current, onText, closing.signal).catch(onFailure);
    return () => closing.abort();
  }, []);
  return <video ref={video} class="viewfinder" aria-label="Camera" autoplay muted playsInline />;
}
