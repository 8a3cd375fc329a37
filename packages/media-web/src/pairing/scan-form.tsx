import { parsePairingUri } from '@buzz/pairing-qr';
import { useSignal } from '@preact/signals';
import type { ComponentChildren, VNode } from 'preact';
import { FileButton, takingFiles } from '../keys/file-button.tsx';
import { Icon } from '../ui/icon.tsx';
import { Notice } from '../ui/notice.tsx';
import { Camera, codeInPicture } from './camera.tsx';
import { explain } from './wording.ts';

const NO_CAMERA =
  'The camera is missing, in use or not allowed. Choose a picture of the code, or paste its text.';

const WRONG_DIRECTION = {
  receive: 'That code asks for a key, and does not offer one. Nothing was sent.',
  send: 'That code offers a key, and does not ask for one. To take it, choose Receive a key.',
};

interface Props {
  purpose: keyof typeof WRONG_DIRECTION;
  onUri: (uri: string) => void;
  onShowInstead: () => void;
  /** What to do on the other device. */
  children: ComponentChildren;
}

/** Takes a pairing code from the camera, from a picture, or as text. */
export function ScanForm({ purpose, onUri, onShowInstead, children }: Props): VNode {
  const isFilming = useSignal(false);
  const problem = useSignal<string | undefined>(undefined);
  async function take(reading: string | Promise<string>): Promise<void> {
    try {
      const uri = await reading;
      if ((parsePairingUri(uri).mode === 'recover') === (purpose === 'send')) onUri(uri);
      else problem.value = WRONG_DIRECTION[purpose];
    } catch (error) {
      problem.value = explain(error);
    }
  }
  const takePicture = (file: File): void => void take(codeInPicture(file));
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    void take((event.target as HTMLFormElement).querySelector('input')?.value ?? '');
  }
  function giveUpFilming(): void {
    isFilming.value = false;
    problem.value = NO_CAMERA;
  }

  return (
    <form class="stack" onSubmit={submit} {...takingFiles(takePicture)}>
      {children}
      {isFilming.value && <Camera onText={(text) => void take(text)} onFailure={giveUpFilming} />}
      <div class="row pairing-buttons">
        <button type="button" onClick={() => (isFilming.value = !isFilming.value)}>
          <Icon name="camera" />
          {isFilming.value ? 'Stop the camera' : 'Use the camera'}
        </button>
        <FileButton accept="image/*" onFile={takePicture}>
          <Icon name="file" />
          Choose a picture
        </FileButton>
      </div>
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
      {problem.value && <Notice tone="problem">{problem.value}</Notice>}
      <button class="primary">Connect</button>
      <button type="button" class="quiet other-way" onClick={onShowInstead}>
        Show a code on this device instead
      </button>
    </form>
  );
}
