import { InputError } from './errors.ts';
import { readText } from './files.ts';

export async function readPassphrase(path: string): Promise<string> {
  // Spaces can be part of a passphrase, so only the line end goes.
  const [passphrase] = (await readText(path)).split(/[\r\n]/);
  if (passphrase) return passphrase;
  throw new InputError(`The first line of ${path} is empty, and must be the passphrase.`);
}
