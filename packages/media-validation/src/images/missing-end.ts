import { Unreadable, type Refusal } from '../refusal.ts';

/** Reads to the end, or to where the file is cut short. */
export function readUntilCut<Element>(reader: Iterable<Element>): {
  elements: Element[];
  cut?: Refusal;
} {
  const elements: Element[] = [];
  try {
    for (const element of reader) elements.push(element);
    return { elements };
  } catch (error) {
    if (!(error instanceof Unreadable) || error.refusal.code !== 'truncated_file') throw error;
    return { elements, cut: error.refusal };
  }
}
