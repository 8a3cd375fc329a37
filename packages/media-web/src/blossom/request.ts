import type { Watch } from '../workers/call.ts';

export class ServerError extends Error {
  override readonly name = 'ServerError';
  /** Absent in the answer to a HEAD request, and in a proxy's. */
  readonly code: string | undefined;
  readonly retryAfterSecs: number | undefined;
  /** The same bytes would be refused again. */
  readonly isAboutContent: boolean;

  constructor(message: string, answer?: XMLHttpRequest, code?: string) {
    super(message);
    this.code = code;
    this.retryAfterSecs = Number(answer?.getResponseHeader('Retry-After')) || undefined;
    this.isAboutContent = answer?.status === 415 || answer?.status === 422;
  }
}

export interface Call extends Watch {
  method: 'GET' | 'HEAD' | 'PUT' | 'DELETE';
  /** Relative to the page, so that no request can leave this server. */
  path: string;
  headers: Record<string, string>;
  body?: Blob;
}

async function refusalIn(answer: XMLHttpRequest): Promise<ServerError> {
  const body = (await new Response(answer.response as Blob).json().catch(() => ({}))) as {
    error?: string;
    code?: string;
  };
  return new ServerError(
    body.error ?? answer.getResponseHeader('X-Reason') ?? `The server answered ${answer.status}.`,
    answer,
    body.code,
  );
}

/** XMLHttpRequest, since fetch tells nothing of an upload's progress. */
export async function request(call: Call): Promise<Response> {
  const { method, path, headers, body, signal, onProgress } = call;
  signal?.throwIfAborted();
  const xhr = new XMLHttpRequest();
  xhr.open(method, path);
  xhr.responseType = 'blob';
  for (const [name, value] of Object.entries(headers)) xhr.setRequestHeader(name, value);
  xhr.upload.addEventListener('progress', ({ loaded, total }) => onProgress?.(loaded / total));
  signal?.addEventListener('abort', () => xhr.abort());
  await new Promise((resolve) => {
    xhr.addEventListener('loadend', resolve);
    xhr.send(body);
  });

  if (xhr.status === 0)
    throw new ServerError('The server could not be reached. Check the connection.');
  if (xhr.status >= 300) throw await refusalIn(xhr);
  return new Response(xhr.response as Blob);
}
