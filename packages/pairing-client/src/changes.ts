/** Lets code wait for a condition, which is looked at again on each `announce`. */
export class Changes {
  readonly #waiters = new Set<() => void>();

  announce(): void {
    for (const check of this.#waiters) check();
  }

  /** Resolves when the condition holds, or the time is up. */
  until(holds: () => boolean, limitMs?: number): Promise<void> {
    return new Promise((resolve) => {
      const finish = (): void => {
        clearTimeout(timer);
        this.#waiters.delete(check);
        resolve();
      };
      const check = (): void => (holds() ? finish() : undefined);
      const timer = limitMs === undefined ? undefined : setTimeout(finish, Math.max(0, limitMs));
      this.#waiters.add(check);
      check();
    });
  }
}
