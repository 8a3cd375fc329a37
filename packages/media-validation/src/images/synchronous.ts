import { originalSizeRefusal } from '../clean/originals.ts';
import type { CleanOptions } from '../clean/result.ts';
import { stripGif } from '../formats/gif/clean.ts';
import { stripJpeg } from '../formats/jpeg/clean.ts';
import { stripPng } from '../formats/png/clean.ts';
import { stripWebp } from '../formats/webp/clean.ts';
import { rulesOf } from '../policies.ts';
import { throwRefusal, Unreadable } from '../refusal.ts';
import { cleanAs } from './clean.ts';
import type { ImageResult } from './job.ts';
import type { Strip } from './stripped.ts';
import { imageFormatOf, notAnImage } from './validate.ts';

/** A function that does not wait cannot load a cleaner, so these four are imported ahead. */
const STRIPS: Record<string, Strip> = {
  JPEG: stripJpeg,
  PNG: stripPng,
  WebP: stripWebp,
  GIF: stripGif,
};

/** Cleans a JPEG, PNG, WebP or GIF without decoding any pixel, and without waiting. */
export function cleanImage(original: Uint8Array, options: CleanOptions = {}): ImageResult {
  const rules = rulesOf(options);
  try {
    const format = imageFormatOf(original, rules.policy);
    const strip = format && STRIPS[format.name];
    if (!strip) throw new Unreadable(notAnImage());
    throwRefusal(originalSizeRefusal(format, original.length, rules));
    return cleanAs(format, strip, original, rules);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { status: 'refused', refusal: error.refusal };
  }
}
