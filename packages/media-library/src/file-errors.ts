import { StoreError } from './store.ts';

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}

export function asStoreError(error: unknown): StoreError {
  if (error instanceof StoreError) return error;
  return new StoreError(error, { isFull: hasCode(error, 'ENOSPC', 'EDQUOT') });
}

/** Runs file operations, and turns their failure into a `StoreError`. */
export async function onDisk<Result>(operation: () => Promise<Result>): Promise<Result> {
  try {
    return await operation();
  } catch (error) {
    throw asStoreError(error);
  }
}
