import type { VNode } from 'preact';
import { DeliberateButton } from '../ui/deliberate-button.tsx';
import { Icon, IconButton } from '../ui/icon.tsx';
import { Row } from './upload-row.tsx';
import type { Upload } from './upload.ts';

/** By the code of the stop. Each is asked apart, so that agreeing to one sends no other. */
const QUESTIONS = {
  private_key: {
    title: 'This would publish a private key',
    risk: 'Whoever gets a private key can act as its owner, for ever.',
    agreement: 'Publish the key',
  },
  cannot_clean: {
    title: 'The metadata cannot be removed',
    risk: 'Sent as it is, a file can tell everyone who gets it who made it, when and where.',
    agreement: 'Send with metadata',
  },
  cannot_strip: {
    title: 'The server will see the original',
    risk: 'The server keeps only a cleaned copy, but first it receives everything, which may include where the file was made.',
    agreement: 'Send the original',
  },
} as const;

function Question({
  code,
  uploads,
}: {
  code: keyof typeof QUESTIONS;
  uploads: Upload[];
}): VNode | null {
  const stopped = uploads.flatMap((upload) => {
    const stage = upload.stage.value;
    return stage.name === 'asking' && stage.code === code ? { upload, reason: stage.message } : [];
  });
  if (stopped.length === 0) return null;
  const { title, risk, agreement } = QUESTIONS[code];
  return (
    <div class="consent panel stack" role="group" aria-labelledby={code}>
      <div>
        <h3 id={code}>
          <Icon name="alert" />
          {title}
        </h3>
        <p>
          {risk} <strong>Nothing has been sent.</strong>
        </p>
      </div>
      <ul>
        {stopped.map(({ upload, reason }) => (
          <Row
            key={upload}
            upload={upload}
            action={
              <IconButton
                icon="close"
                label="Leave out"
                subject={upload.file.name}
                onClick={() => upload.cancel()}
              />
            }
          >
            <p>{reason}</p>
          </Row>
        ))}
      </ul>
      <div class="actions">
        <DeliberateButton
          class={code === 'private_key' ? 'danger' : ''}
          subject={stopped.length}
          onClick={() => stopped.forEach(({ upload }) => upload.sendAsItIs())}
        >
          {agreement}
          {stopped.length > 1 && ` (${stopped.length} files)`}
        </DeliberateButton>
        <button class="primary" onClick={() => stopped.forEach(({ upload }) => upload.cancel())}>
          Don’t send
        </button>
      </div>
    </div>
  );
}

/** The questions about files that were stopped for their owner's sake. */
export function Consent({ uploads }: { uploads: Upload[] }): VNode {
  const codes = Object.keys(QUESTIONS) as (keyof typeof QUESTIONS)[];
  return (
    <>
      {codes.map((code) => (
        <Question key={code} code={code} uploads={uploads} />
      ))}
    </>
  );
}
