import { toByteSource } from '@buzz/media-validation';
import { fixture } from '@buzz/test-support';
import { locatedPhoto, pdfObjects, pdfOf, zipOf } from '@buzz/test-support/documents';
import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { cleaned } from '../test/cleaning.ts';
import { findBuriedMetadata } from './index.ts';

const find = async (file) => (await findBuriedMetadata(toByteSource(Buffer.from(file))))?.message;

const PHOTO = locatedPhoto().toString('base64');
const lines = (text) => text.match(/.{1,76}/g).map((line) => `${line}\n`);
const notebook = (picture) =>
  JSON.stringify({ cells: [{ outputs: [{ data: { 'image/jpeg': picture } }] }] }, null, 1);
const EMAIL =
  'Received: from [192.0.2.1]\r\n\tby mail.example\r\nFrom: Ann <ann@example.com>\r\nSubject: Hi\r\n\r\nHello';
const ZIP = zipOf({ 'a.jpg': locatedPhoto() });

test.for([
  ['an email', EMAIL, /an email/],
  ['a mailbox', `From ann@example.com Sun May  5 10:00:00 2024\n${EMAIL}`, /an email/],
  ['a ZIP after a script', Buffer.concat([Buffer.from('#!/bin/sh\n'), ZIP]), /ZIP archive after/],
  ['a notebook', notebook(PHOTO), /as text.*: location/],
  ['one with line breaks', notebook(lines(PHOTO).join('')), /location/],
  ['one with a list of lines', notebook(lines(PHOTO)), /location/],
  ['JSON with escaped slashes', notebook(PHOTO).replaceAll('/', '\\/'), /location/],
  ['Markdown', `![](data:image/jpeg;base64,${PHOTO})`, /location/],
  ['a PDF in JSON', notebook(pdfOf(pdfObjects()).toString('base64')), /location, author/],
  ['a HEIC in JSON', notebook(fixture('refused/phone.heic').toString('base64')), /location/],
  [
    'the second picture',
    notebook(fixture('photo.jpg').toString('base64')) + notebook(PHOTO),
    /loc/,
  ],
  ...['","', '\n', '\\n'].map((between) => [
    `one behind ${JSON.stringify(between)} and a picture without padding`,
    `["${fixture('photo.jpg').subarray(0, 900).toString('base64')}${between}${PHOTO}"]`,
    /loc/,
  ]),
  ...[-2, 0, 1, 2, 3].map((by) => [
    `a start ${by} from a seam`,
    ' '.repeat(2 ** 20 + by) + PHOTO,
    /loc/,
  ]),
])('%s is found', async ([, file, message]) => {
  expect(await find(file)).toMatch(message);
});

test.for([
  ['a notebook whose picture tells nothing', notebook(fixture('photo.jpg').toString('base64'))],
  ['a patch', 'From 1234 Mon Sep 17 00:00:00 2001\nFrom: Ann\nSubject: [PATCH] A\n\n'],
  ['a record in YAML', 'id: 7\nfrom: warehouse\nreceived: 2024-01-02\n'],
  ['a manual that quotes an email', `It looks like this.\n\n${EMAIL}`],
  ['code that knows a signature', "const JPEG = '/9j/', ZIP = 'UEsDB';"],
  ['random bytes', randomBytes(100_000)],
  ['a ZIP, which its own cleaner has judged', ZIP],
  ['an empty file', ''],
])('%s passes', async ([, file]) => {
  expect(await find(file)).toBeUndefined();
});

test.for([EMAIL, notebook(PHOTO)])('in an archive it gets a remark', async (member) => {
  expect((await cleaned(zipOf({ member }))).remarks).toEqual([
    'It has an email or a notebook, whose headers and pictures are not cleaned.',
  ]);
});
