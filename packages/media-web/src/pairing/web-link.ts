import { parsePairingUri } from '@buzz/pairing-qr';
import { useEffect } from 'preact/hooks';
import { keysLoaded } from '../keys/keyring.ts';
import { askToLink } from './link-device.tsx';
import { askToReceive } from './receive-key.tsx';

function asksForKey(uri: string): boolean {
  try {
    return parsePairingUri(uri).mode === 'recover';
  } catch {
    // The dialog for receiving says what is wrong with it.
    return false;
  }
}

function followLink(): void {
  const uri = location.hash.slice(1);
  if (!/^nostrpair:/i.test(uri)) return;
  // It holds the session's secret, and a reload must not use it again.
  history.replaceState(null, '', location.pathname + location.search);
  void keysLoaded.then(() => (asksForKey(uri) ? askToLink(uri) : askToReceive(uri)));
}

/** Opens the pairing that the page's address names, as `#nostrpair://…`. */
export function useWebLinks(): void {
  useEffect(() => {
    followLink();
    addEventListener('hashchange', followLink);
    return () => removeEventListener('hashchange', followLink);
  }, []);
}
