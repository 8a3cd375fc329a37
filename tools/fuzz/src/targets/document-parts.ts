// The parsers inside a document's cleaner. Through a whole file a case costs twenty times as much.
import { toByteSource } from '@buzz/media-validation';
import { readAll, Unreadable } from '@buzz/media-validation/format';
import {
  docxParts,
  odtParts,
  pdfObjects,
  pptxParts,
  streamOf,
  xlsxParts,
  type Members,
} from '@buzz/test-support/documents';
import assert from 'node:assert/strict';
import {
  editXml,
  type XmlRules,
} from '../../../../packages/media-documents/dist/containers/xml/editor.js';
import * as ooxml from '../../../../packages/media-documents/dist/formats/ooxml/markup.js';
import * as odf from '../../../../packages/media-documents/dist/formats/opendocument/markup.js';
import { decoded } from '../../../../packages/media-documents/dist/formats/pdf/filters.js';
import {
  numberOf,
  spell,
  Stream,
} from '../../../../packages/media-documents/dist/formats/pdf/objects.js';
import { Parser } from '../../../../packages/media-documents/dist/formats/pdf/parser.js';
import { Job } from '../../../../packages/media-documents/dist/job.js';
import { Budget } from '../../../../packages/media-documents/dist/limits.js';
import { pseudonyms } from '../../../../packages/media-documents/dist/text.js';
import { bytes } from '../bytes.ts';
import { mutateMarkup } from '../mutate/markup.ts';
import { repeatedly } from '../mutate/mutator.ts';
import { mutatePdfText } from '../mutate/pdf.ts';
import { checkDisclosure, checkSame } from './media.ts';
import { checkMessage, latin1, type Target } from './target.ts';

function codeOfUnreadable(error: unknown): string {
  if (!(error instanceof Unreadable)) throw error;
  checkMessage(error.refusal.message);
  return error.refusal.code;
}

const NOTHING_INSIDE = { clean: () => assert.fail(), search: () => assert.fail() };

function markupTarget(samples: Members[], rulesFor: (job: Job) => XmlRules): Target<Buffer> {
  async function edit(xml: Uint8Array): Promise<Uint8Array> {
    const job = new Job(NOTHING_INSIDE, new Budget(xml.length));
    const edited = await readAll(await editXml(toByteSource(xml), job, rulesFor(job)));
    checkDisclosure(job.removals.disclosure());
    return edited;
  }
  return {
    shares: 2,
    seeds: samples
      .flatMap((members) => Object.entries(members))
      .filter(([name]) => /^[^[]*\.[xv]ml$/.test(name))
      .map(([, xml]) => Buffer.from(xml.toString().replace(/ xmlns:\w+="[^"]*"/g, ''))),
    mutate: mutateMarkup,
    async check(xml) {
      const once = await edit(xml).catch(codeOfUnreadable);
      if (typeof once === 'string') return once;
      if (xml.equals(once)) return 'unchanged';
      checkSame(once, await edit(once));
      return 'cleaned';
    },
  };
}

export const officeXml = markupTarget([docxParts(), xlsxParts(), pptxParts()], (job) =>
  ooxml.markupRules({
    job,
    kind: 'comments',
    droppedIds: new Set(['state']),
    pseudonymOf: pseudonyms(job.note),
    hasMacros: false,
  }),
);

export const opendocumentXml = markupTarget([odtParts()], (job) =>
  odf.markupRules(job, pseudonyms(job.note)),
);

const STREAMS = [
  streamOf('/Filter/A85', '87cURz]i,"Ebo80~>'),
  streamOf(
    '/Filter/AHx/DecodeParms<</Predictor 12/Columns 2>>',
    '000102 010304 020506 030708 04090a>',
  ),
];

export const pdfObject: Target<Buffer> = {
  shares: 2,
  seeds: [...pdfObjects(bytes('abc')), ...STREAMS].map((object) => bytes(object)),
  mutate: (random, object) => bytes(repeatedly(mutatePdfText)(random, latin1(object))),
  async check(object) {
    const budget = new Budget(object.length);
    let value;
    try {
      value = new Parser(object, 0, budget).body(numberOf);
      if (value instanceof Stream) await decoded(value, (entry) => entry ?? null, budget);
    } catch (error) {
      return codeOfUnreadable(error);
    }
    const written = spell(value);
    const again = spell(new Parser(bytes(written), 0, budget).value());
    assert.ok(again === written, 'What is written is read as another object');
    return value instanceof Stream ? 'stream' : 'value';
  },
};
