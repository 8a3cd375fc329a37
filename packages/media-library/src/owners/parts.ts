import { KEYS } from '@buzz/bucket-index';
import pMap from 'p-map';
import { decodeTime } from 'ulid';
import { AT_ONCE, listKeys, newId, putJson } from '../objects.ts';
import { RequestRefused } from '../refused.ts';
import type { Store } from '../store.ts';
import type { Reservation } from './ledger.ts';
import type { Account, Quota } from './quota.ts';

const LIFETIME_SECS = 86_400;
/** They fill the store even where no quota is set. */
const MAX_UNFINISHED = 64;

/** A resumable upload that has room held for it. Its bytes belong at the key `_tus/{id}`. */
export interface Part {
  id: string;
  size: number;
  /** Unix seconds. */
  expiresAt: number;
}

/** `label` is 32 hex digits by which the caller finds the upload again. */
export type PartPlace = Account & { label: string };

const expiryOf = ({ id }: Reservation): number => Math.floor(decodeTime(id) / 1000) + LIFETIME_SECS;

export const isExpired = (reservation: Reservation): boolean =>
  expiryOf(reservation) * 1000 <= Date.now();

export const partIdOf = (reservation: Reservation): string =>
  KEYS.part.key({ ...reservation, suffix: '' }).slice(KEYS.part.prefix().length);

const asPart = (reservation: Reservation): Part => ({
  id: partIdOf(reservation),
  size: Number(reservation.size),
  expiresAt: expiryOf(reservation),
});

/** The bytes go first, so that none are left uncounted. */
async function removePart(store: Store, reservation: Reservation): Promise<void> {
  const { community, owner, label, size, id } = reservation;
  const objects = await listKeys(store, KEYS.part, { community, owner, label, size, id });
  await pMap(objects, (object) => store.delete(KEYS.part.key(object)), AT_ONCE);
  await store.delete(KEYS.reservation.key(reservation));
}

/** Gives how many objects have expired. */
export async function collectParts(store: Store, apply: boolean): Promise<number> {
  const expired = (await listKeys(store, KEYS.part)).filter(isExpired);
  if (apply) await pMap(expired, (part) => removePart(store, part), AT_ONCE);
  return expired.length;
}

/** Holds room for uploads that arrive in parts, for a day. The caller stores the parts themselves. */
export class Parts {
  readonly #store: Store;
  readonly #quota: Quota | undefined;

  constructor(store: Store, quota: Quota | undefined) {
    this.#store = store;
    this.#quota = quota;
  }

  /** Rejects with `RequestRefused` if the file would not fit, or the account has too many unfinished. */
  async reserve(upload: PartPlace & { size: number }): Promise<Part> {
    const store = this.#store;
    const { community, label, size } = upload;
    const owner = upload.sponsor ?? upload.owner;
    const reservation = { community, owner, label, size: String(size), id: newId() };
    const key = KEYS.reservation.key(reservation);
    try {
      await putJson(store, key, {});
      const all = await listKeys(store, KEYS.reservation, { community, owner });
      const expired = all.filter(isExpired);
      await pMap(expired, (one) => removePart(store, one), AT_ONCE);
      if (all.length - expired.length > MAX_UNFINISHED) {
        const problem = `This key already has ${MAX_UNFINISHED} unfinished uploads.`;
        throw new RequestRefused('too_many_unfinished', problem);
      }
      await this.#quota?.check({ ...upload, reservation: partIdOf(reservation) });
      return asPart(reservation);
    } catch (error) {
      await store.delete(key).catch(() => undefined);
      throw error;
    }
  }

  /** The oldest with this label that has not expired. */
  async find({ community, owner, sponsor, label }: PartPlace): Promise<Part | undefined> {
    const start = { community, owner: sponsor ?? owner, label };
    const all = await listKeys(this.#store, KEYS.reservation, start);
    const [oldest] = all.filter((one) => !isExpired(one)).sort((a, b) => (a.id < b.id ? -1 : 1));
    return oldest && asPart(oldest);
  }

  /** Frees the room, and removes what is still stored under the id. */
  async release(id: string): Promise<void> {
    const reservation = KEYS.part.parse(KEYS.part.prefix() + id);
    if (!reservation) throw new RangeError('That is not the id of a part.');
    await removePart(this.#store, reservation);
  }
}
