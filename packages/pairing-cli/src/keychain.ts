import { randomUUID } from 'node:crypto';
import type { AsyncEntry } from '@napi-rs/keyring';
import { InputError } from './errors.ts';

const SERVICE = 'buzz-pair';
export const DEFAULT_NAME = 'default';

async function withEntry<T>(name: string, use: (entry: AsyncEntry) => Promise<T>): Promise<T> {
  try {
    // Loaded late, so that files still work on a system that it has no binary for.
    const keyring = await import('@napi-rs/keyring');
    // Left to choose, it would fall back to the kernel's keyring, which forgets at a restart.
    return await use(new keyring.AsyncEntry(SERVICE, name, { linux: { store: 'secret-service' } }));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const problem = code === 'NoStorageAccess' ? 'is locked, or not set up' : 'cannot be reached';
    const need =
      process.platform === 'linux' ? ' It needs a Secret Service, such as GNOME Keyring.' : '';
    throw new InputError(`The system keychain ${problem} (${message}).${need}`);
  }
}

export async function readKeychain(name: string): Promise<string | undefined> {
  return (await withEntry(name, (entry) => entry.getPassword())) ?? undefined;
}

export function writeKeychain(name: string, secret: string): Promise<void> {
  return withEntry(name, (entry) => entry.setPassword(secret));
}

/** Reading an absent entry works even in a keychain that is locked, so this writes one. */
export function checkKeychainWritable(): Promise<void> {
  return withEntry(`trial-${randomUUID()}`, async (entry) => {
    await entry.setPassword('trial');
    await entry.deleteCredential();
  });
}
