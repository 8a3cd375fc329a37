import { randomInt } from 'node:crypto';
import { ulid } from 'ulid';

const DIGITS = 32;

/** A ULID. `randomInt` draws from a pool, where the library would ask the system for each digit. */
export const newId = (now?: number): string => ulid(now, () => randomInt(DIGITS) / DIGITS);
