import { StoreError } from './store.ts';

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}

/** Runs file operations, and turns their failure into a `StoreError`. */
export async function onDisk<Result>(operation: () => Promise<Result>): Promise<Result> {
  try {
    return await operation();
  } catch (error) {
    if (error instanceof StoreError) throw error;
    throw new StoreError(error, { isFull: hasCode(error, 'ENOSPC', 'EDQUOT') });
  }
}
