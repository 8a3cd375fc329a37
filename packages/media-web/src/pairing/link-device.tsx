import {
  replyWithSecret,
  sendSecret,
  type SendOptions,
  type SendResult,
} from '@buzz/pairing-client';
import { signal } from '@preact/signals';
import { nsecEncode } from 'nostr-tools/nip19';
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { KEEPING } from '../keys/arrival.tsx';
import { currentKey, makeKey } from '../keys/keyring.ts';
import { Npub } from '../keys/npub.tsx';
import { UnlockForm } from '../keys/passphrase-forms.tsx';
import { settings } from '../settings.ts';
import { DeliberateButton } from '../ui/deliberate-button.tsx';
import { closeDialog, openDialog, Outcome } from '../ui/dialog.tsx';
import { Notice } from '../ui/notice.tsx';
import { useAction } from '../ui/use-action.ts';
import { CommonStageView, Trouble } from './common-stages.tsx';
import { askToReceive } from './receive-key.tsx';
import { relayFor } from './relay.ts';
import { ScanForm } from './scan-form.tsx';
import { usePairing, type Options } from './use-pairing.ts';
import { explain } from './wording.ts';

type OwnStage =
  | { name: 'scanning' }
  | { name: 'asked'; uri: string }
  | { name: 'sent'; result: SendResult };

/** How a pairing ended whose dialog was closed after the approval, when the key may have gone. */
export const unseenEnding = signal<string | undefined>(undefined);

function Sent({ result }: { result: SendResult }): VNode {
  return (
    <Outcome>
      {result === 'stored' ? (
        <Notice tone="good">The other device has your key now.</Notice>
      ) : (
        <Notice tone="caution">Your key was sent, but no word came back. Check the device.</Notice>
      )}
    </Outcome>
  );
}

/** Anyone can send a link, so opening one starts nothing. */
function Asked({ onContinue }: { onContinue: () => void }): VNode {
  return (
    <>
      <Notice tone="caution">
        The link that you opened asks for your secret key. Go on only if you made it yourself, just
        now, on another device of your own.
      </Notice>
      <div class="actions">
        <button onClick={closeDialog}>Cancel</button>
        <DeliberateButton class="primary" onClick={onContinue}>
          I made it, go on
        </DeliberateButton>
      </div>
    </>
  );
}

function SendKey({
  pubkey,
  secret,
  linked,
}: {
  pubkey: string;
  secret: Uint8Array;
  linked: string | undefined;
}): VNode {
  const { stage, trouble, start, stop } = usePairing<OwnStage>(
    linked === undefined ? { name: 'connecting' } : { name: 'asked', uri: linked },
  );
  const send = (
    play: (options: Options & Pick<SendOptions, 'payload'>) => Promise<SendResult>,
  ): void =>
    start(async (options) => {
      unseenEnding.value = undefined;
      try {
        const result = await play({
          ...options,
          payload: { type: 'nsec', value: nsecEncode(secret) },
        });
        stage.value = { name: 'sent', result };
      } catch (error) {
        if (options.signal.aborted && stage.value.name === 'approved')
          unseenEnding.value = explain(error);
        throw error;
      }
    });
  const show = (): void =>
    send((options) => sendSecret({ ...options, relays: [settings.pairRelay] }));
  const answer = (uri: string): void =>
    send((options) =>
      replyWithSecret({ ...options, uri, relay: relayFor(uri, settings.pairRelay) }),
    );
  useLayoutEffect(() => {
    if (linked === undefined) show();
  }, []);

  const now = stage.value;
  if (now.name === 'sent') return <Sent result={now.result} />;
  if (now.name === 'asked') return <Asked onContinue={() => answer(now.uri)} />;
  if (now.name === 'scanning') {
    return (
      <ScanForm purpose="send" onUri={answer} onShowInstead={show}>
        <p>
          On the new device, choose <strong>Receive a key</strong> and show a code, or run{' '}
          <code>buzz-pair request</code>. Then scan or paste that code.
        </p>
      </ScanForm>
    );
  }
  const stakes = (
    <>
      If you approve, <strong>your secret key will leave this device</strong>, and the other one can
      act as <Npub pubkey={pubkey} /> for good. Approve only if it is your own, and in front of you.
    </>
  );
  return (
    <>
      <CommonStageView
        stage={now}
        counterpart={
          <>
            choose <strong>Receive a key</strong> or run <code>buzz-pair target</code>
          </>
        }
        stakes={stakes}
        afterYes="Your key is on its way. Approve on the other device too."
        onScanInstead={() => stop({ name: 'scanning' })}
        onRestart={show}
      />
      <Trouble message={trouble} />
    </>
  );
}

function NothingToSend(): VNode {
  const { run } = useAction();
  return (
    <>
      <p>
        This browser has no key yet, so it has none to give. If your key is on the other device,
        receive it here.
      </p>
      <div class="actions">
        <button onClick={() => run(makeKey)}>Make a new key and link</button>
        <button class="primary" onClick={() => askToReceive()}>
          Receive a key
        </button>
      </div>
    </>
  );
}

/** It follows the current key, so forgetting that in any tab ends the pairing. */
function LinkDevice({ linked }: { linked: string | undefined }): VNode {
  if (!currentKey.value) return <NothingToSend />;
  const { place, pubkey, secret, ncryptsec } = currentKey.value;
  if (secret) return <SendKey key={pubkey} pubkey={pubkey} secret={secret} linked={linked} />;
  if (!ncryptsec)
    return (
      <Outcome>
        <p>{KEEPING[place]}</p>
      </Outcome>
    );
  return (
    <>
      <p>Unlock your key first.</p>
      <UnlockForm ncryptsec={ncryptsec} />
    </>
  );
}

/** `linked` is a code that came in a web link. */
export function askToLink(linked?: string): void {
  openDialog('Link another device', <LinkDevice key={linked} linked={linked} />);
}
