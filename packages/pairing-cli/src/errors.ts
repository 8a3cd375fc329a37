/** Something for the user to fix. The message is printed as it is. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EEXIST: 'it already exists, and is never overwritten',
  EACCES: 'permission is denied',
  EISDIR: 'it is a folder',
};

export function fileError(verb: 'read' | 'create', path: string, error: unknown): InputError {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return new InputError(`Cannot ${verb} ${path}: ${FILE_PROBLEMS[code] ?? message}.`);
}
