import { renderSvg } from '@buzz/pairing-qr/render';
import { receiveSecret, sendSecret, type PairingOptions } from '../src/index.ts';

// The script of the smallest page that pairs. The address says which role it plays.
const query = new URLSearchParams(location.hash.slice(1));

function show(id: string, text: string) {
  const element = Object.assign(document.createElement('button'), { id, textContent: text });
  return document.body.appendChild(element);
}

const status = show('status', '');
const common: PairingOptions = {
  WebSocket,
  onStatus: ({ state }) => status.append(` ${state}`),
  confirm: (code) =>
    new Promise((resolve) => show('code', code).addEventListener('click', () => resolve(true))),
};

const uri = query.get('uri');
const pairing = uri
  ? receiveSecret({ ...common, uri, store: ({ value }) => show('secret', value) })
  : sendSecret({
      ...common,
      relays: query.getAll('relay'),
      payload: { type: 'custom', value: query.get('secret')! },
      showUri(text) {
        document.body.insertAdjacentHTML('beforeend', renderSvg(text));
        show('uri', text);
      },
    });
pairing.then(
  (result) => show('result', result ?? 'received'),
  (error) => show('result', `${error.code}: ${error.message}`),
);
