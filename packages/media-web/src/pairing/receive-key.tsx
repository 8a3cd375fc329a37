import { receiveSecret } from '@buzz/pairing-client';
import type { VNode } from 'preact';
import { currentKey, holdInMemory } from '../keys/keyring.ts';
import { Npub } from '../keys/npub.tsx';
import { UnlockForm } from '../keys/passphrase-forms.tsx';
import { settings } from '../settings.ts';
import { Notice } from '../ui/notice.tsx';
import { useAction } from '../ui/use-action.ts';
import { CommonStageView, Trouble } from './common-stages.tsx';
import { readIncoming, type Incoming } from './incoming.ts';
import { Received, type Arrival } from './received.tsx';
import { checkRelayOf } from './relay.ts';
import { usePairing } from './use-pairing.ts';

type OwnStage =
  | { name: 'asking' }
  | { name: 'encrypted'; ncryptsec: string; onOpen: (pubkey: string) => void }
  | ({ name: 'received' } & Arrival);

function UriForm({ onUri }: { onUri: (uri: string) => void }): VNode {
  const { problem, run } = useAction();
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const uri = (event.target as HTMLFormElement).querySelector('input')?.value ?? '';
    run(() => {
      checkRelayOf(uri, settings.pairRelay);
      onUri(uri);
    });
  }
  return (
    <form class="stack" onSubmit={submit}>
      <p>
        On the device that has the key, choose <strong>Link another device</strong> or run{' '}
        <code>buzz-pair source</code>, and copy the code as text.
      </p>
      <label>
        Pairing code
        <input
          required
          placeholder="nostrpair://…"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
        />
      </label>
      {problem && <Notice tone="problem">{problem}</Notice>}
      {currentKey.value && (
        <p class="muted">
          Your present key, <Npub pubkey={currentKey.value.pubkey} />, is not replaced. You choose
          afterwards which to use.
        </p>
      )}
      <button class="primary">Connect</button>
    </form>
  );
}

export function ReceiveKey(): VNode {
  const { stage, trouble, start } = usePairing<OwnStage>({ name: 'asking' });

  /** An encrypted key is kept only once it is opened, so its sender hears of success no sooner. */
  async function keep(incoming: Incoming, closed: AbortSignal | undefined): Promise<Arrival> {
    if (!('ncryptsec' in incoming))
      return { pubkey: holdInMemory(incoming.secret), workspace: incoming.workspace };
    const pubkey = await new Promise<string>((onOpen, reject) => {
      closed?.throwIfAborted();
      closed?.addEventListener('abort', () => reject(new Error('The key was not opened.')));
      stage.value = { name: 'encrypted', ncryptsec: incoming.ncryptsec, onOpen };
    });
    return { pubkey };
  }

  const begin = (uri: string): void =>
    start((options) =>
      receiveSecret({
        ...options,
        uri,
        relay: settings.pairRelay,
        async store(payload) {
          stage.value = {
            name: 'received',
            ...(await keep(readIncoming(payload), options.signal)),
          };
        },
      }),
    );

  const now = stage.value;
  switch (now.name) {
    case 'asking':
      return <UriForm onUri={begin} />;
    case 'encrypted':
      return (
        <div class="stack">
          <p role="status">
            The key arrived encrypted (NIP-49). Open it with its passphrase: if you close this
            first, it is not kept.
          </p>
          <UnlockForm ncryptsec={now.ncryptsec} onOpen={now.onOpen} />
        </div>
      );
    case 'received':
      return <Received {...now} />;
    default:
      return (
        <>
          <CommonStageView
            stage={now}
            stakes="Approving accepts a secret key from that device. Approve only if it is your own."
            afterYes="Approve on the other device too."
            onRestart={() => (stage.value = { name: 'asking' })}
          />
          <Trouble message={trouble} />
        </>
      );
  }
}
