import { originalSizeRefusal } from '../clean/originals.ts';
import { takeApartGif } from '../formats/gif/clean.ts';
import { takeApartJpeg } from '../formats/jpeg/clean.ts';
import { takeApartPng } from '../formats/png/clean.ts';
import { takeApartWebp } from '../formats/webp/clean.ts';
import { rulesOf } from '../policies.ts';
import { throwRefusal, Unreadable } from '../refusal.ts';
import { cleanAs, type PictureOptions } from './clean.ts';
import type { ImageResult } from './job.ts';
import type { TakeApart } from './picture.ts';
import { imageFormatOf, notAnImage } from './validate.ts';

/** A function that does not wait cannot load a cleaner, so these four are imported ahead. */
const CLEANERS: Record<string, TakeApart> = {
  JPEG: takeApartJpeg,
  PNG: takeApartPng,
  WebP: takeApartWebp,
  GIF: takeApartGif,
};

/** Cleans a JPEG, PNG, WebP or GIF without loss, and without waiting. */
export function cleanImage(original: Uint8Array, options: PictureOptions = {}): ImageResult {
  const rules = rulesOf(options);
  try {
    const format = imageFormatOf(original, rules.policy);
    const takeApart = format && CLEANERS[format.name];
    if (!takeApart) throw new Unreadable(notAnImage());
    throwRefusal(originalSizeRefusal(format, original.length, rules));
    return cleanAs(format, takeApart, original, rules);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { status: 'refused', refusal: error.refusal };
  }
}
