import { fixture } from '@buzz/test-support';
import { zipSync } from 'fflate';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { sniff, validate } from '../index.ts';
import { bytes, outcome, overwrite, u32le, zeros } from '../../test/files.ts';

const noise = (outputLength) => createHash('shake256', { outputLength }).digest();
const zip = (...names) => zipSync(Object.fromEntries(names.map((name) => [name, noise(70_000)])));
const compound = (classId) =>
  overwrite(
    bytes('\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1', zeros(1024 + 80 - 8), u32le(classId), zeros(428)),
    48,
    u32le(1),
  );

const BYTES = { kind: 'attachment', mimeType: 'application/octet-stream', ext: 'bin' };
const TEXT = { kind: 'attachment', mimeType: 'text/plain', ext: 'txt' };

const ENCODINGS = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a BOM': (text) => Buffer.from(`\ufeff${text}`),
  'UTF-16LE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'UTF-16BE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  'UTF-16LE without a BOM': (text) => Buffer.from(text, 'utf16le'),
  'UTF-32LE': (text) =>
    Buffer.from(Uint32Array.from(`\ufeff${text}`, (letter) => letter.codePointAt(0)).buffer),
};

describe.each(Object.entries(ENCODINGS))('in %s', (encoding, encode) => {
  test.each([
    '',
    'BMI,age\r\n22.5,31\r\n',
    'GIF ideas\n',
    'GIF89a is the version with animation\n',
    'MZ,Mozambique\n',
    'ID3 tags, explained\n',
    'FORMAT,size\n',
    'The free world\n',
    'The ftyp box\n',
    'RIFF or WEBP?\n',
    'solid ground\n',
    '%!TEX root = main.tex\n',
    `G${'é'.repeat(93)}.G, as in a transport stream\n`,
    '<p align="center"><img src="logo.png"></p>\n\n# Title\n',
    '<!-- omit from toc -->\n# Title\n<html>\n',
    '<svg width="9"><path d="M0 0"/></svg>\n\n# Title\n',
    '<svg width="9"></svg>\n\nSee <https://example.com>',
    '<script src="x.js"></script>\n\n# Title<br/>',
    '<script setup></script>\n<template><p/></template>\n',
    '<header>Hello</header>\n',
    '#!/bin/sh\nnode main.js\n',
  ])('%j is plain text', async (text) => {
    const file = encode(text);
    expect((await validate(file, { policy: 'buzz' })).file).toEqual(BYTES);
    const isKnown = file.length > 0 && !encoding.includes('without');
    expect((await validate(file)).file).toEqual(isKnown ? TEXT : BYTES);
  });

  test.each([
    ['<!DOCTYPE html><p>Hi', 'html'],
    ['\n\n<!doctype \n HTML PUBLIC "-//W3C//DTD HTML 4.01//EN">', 'html'],
    ['<!-- saved from url=(0014)about:internet -->\r\n<HTML>', 'html'],
    ['<meta charset="utf-8"><title>x</title><script>alert(1)</script>', 'html'],
    ['<svg><path/></svg>\n<!-- drawn by hand -->\n', 'svg'],
    ['<script>alert(1)</script>', 'html'],
    ['<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"/>', 'html'],
    ['<svg xmlns="http://www.w3.org/2000/svg"/>\n', 'svg'],
    [
      '<?xml version="1.0"?>\n<!-- drawn -->\n<!DOCTYPE svg [<!ENTITY a "b">]>\n<s:svg></s:svg>',
      'svg',
    ],
  ])('%j is %s: a download of plain bytes, or refused under buzz', async (text, ext) => {
    expect((await sniff(encode(text))).ext).toBe(ext);
    expect((await validate(encode(text))).file).toEqual({ ...BYTES, ext });
    expect(await outcome(encode(text), { policy: 'buzz' })).toBe('forbidden_type');
  });

  test('a script for Node is refused', async () => {
    expect(await outcome(encode('#!/usr/bin/env node\n'))).toBe('forbidden_type');
  });
});

test.each([
  ['text/markdown; charset=utf-8', 'text/markdown', 'md'],
  ['TEXT/CSV', 'text/csv', 'csv'],
  ['application/json', 'application/json', 'json'],
  ['text/html', 'text/plain', 'txt'],
  ['image/png', 'text/plain', 'txt'],
])(
  'text that is declared as %s is %s, and other bytes are not',
  async (declaredType, mimeType, ext) => {
    expect((await validate(bytes('a,b\n'), { declaredType })).file).toMatchObject({
      mimeType,
      ext,
    });
    const withoutNul = noise(300).filter((byte) => byte !== 0);
    expect((await validate(withoutNul, { declaredType })).file).toEqual(BYTES);
  },
);

test.each([
  ['a PDF', bytes('%PDF-1.4\n'), 'pdf'],
  ['XML', bytes('<?xml version="1.0"?><feed/>'), 'xml'],
  ['a calendar', bytes('BEGIN:VCALENDAR\r\n'), 'ics'],
  ['a tarball', gzipSync(overwrite(zeros(1024), 257, 'ustar')), 'gz'],
  ['an archive of web pages', zip('index.html'), 'zip'],
  ['an archive of a build', zip('build/classes.dex'), 'zip'],
  ['a workbook with large first parts', zip('docProps/thumbnail.jpeg', 'xl/workbook.xml'), 'xlsx'],
  ['an old Word document', compound(0x00020906), 'doc'],
  ['a zlib stream', deflateSync(zeros(99), { level: 1 }), 'bin'],
  ...['BM', 'MZ', 'GIF', '\xff\xfb', '\xff\xf1', '\x0b\x77'].map((start) => [
    `ciphertext that opens with ${JSON.stringify(start)}`,
    bytes(start, noise(9000)),
    'bin',
  ]),
])('%s is an attachment', async (_, file, ext) => {
  expect((await validate(file)).file).toMatchObject({ kind: 'attachment', ext });
});

test.each([
  ['a Windows program', bytes('MZ\x90\0', zeros(56), u32le(64), 'PE\0\0'), 'exe'],
  ['an ELF program', bytes('\x7fELF\x02\x01\x01', zeros(57)), 'elf'],
  ['a Mach-O program', bytes('\xcf\xfa\xed\xfe', zeros(28)), 'macho'],
  ['an installer', compound(0x000c1084), 'msi'],
  [
    'a signed Android package',
    zip('META-INF/MANIFEST.MF', 'classes.dex', 'AndroidManifest.xml'),
    'apk',
  ],
  ['a disk image', bytes('BZh', noise(100_000), 'koly\0\0\0\x04', zeros(504)), 'dmg'],
])('%s is refused', async (_, file, ext) => {
  expect((await sniff(file)).ext).toBe(ext);
  expect(await outcome(file)).toBe('forbidden_type');
});

test('the program that runs this test is refused', async () => {
  expect(await outcome(readFileSync(process.execPath))).toBe('forbidden_type');
});

test.each([
  [
    'TIFF with its directory at the end',
    bytes('II*\0', u32le(100_008), zeros(100_006)),
    'unsupported_type',
    'TIF',
  ],
  ['CAF', bytes('caff\0\x01\0\0desc'), 'unsupported_audio', 'CAF'],
  ['TTA', bytes('TTA1\x01\0\x02\0'), 'unsupported_audio', 'TTA'],
  ['NUT', bytes('nut/multimedia container\0'), 'unsupported_container', 'NUT'],
  ['BMP', bytes('BM', u32le(58), zeros(52)), 'unsupported_type', 'BMP'],
  [
    'HEIF under a new brand',
    bytes('\0\0\0\x18ftypabcd', zeros(4), 'mif1iso8'),
    'unsupported_type',
    'HEIF',
  ],
  [
    'MP3 with padding after its tag',
    bytes('ID3\x03', zeros(200), fixture('refused/untagged.mp3')),
    'unsupported_audio',
    'MP3',
  ],
  [
    'a transport stream',
    bytes(...Array(4).fill(bytes('G', zeros(187)))),
    'unsupported_container',
    'MTS',
  ],
])('%s cannot pass as an attachment', async (_, file, code, name) => {
  expect((await validate(file, { policy: 'buzz' })).refusals).toEqual([
    { code, message: expect.stringContaining(`is ${name} `) },
  ]);
});

test('a long comment does not make a picture count as text', async () => {
  const comment = bytes('!\xfe', Buffer.alloc(256 * 300, 0xff), [0]);
  expect(await outcome(bytes('GIF89a\x01\x01\x01\x01\x01\x01\x01', comment, ';'))).toBe(
    'metadata_forbidden GIF comment block',
  );
});
