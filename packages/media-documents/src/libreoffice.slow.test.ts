import { hasProgram } from '@buzz/test-support';
import { docxParts, odtParts, pptxParts, xlsxParts, zipOf } from '@buzz/test-support/documents';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cleaned, shell, unzipped } from '../test/cleaning.ts';

const SOFFICE = 'soffice "-env:UserInstallation=file://$PWD/profile" --headless';

const filesIn = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));

test.skipIf(!hasProgram('soffice') || !hasProgram('pdftotext'))(
  'LibreOffice shows each cleaned document as it shows the original, also those that it saved itself',
  async () => {
    const generated = {
      'a.docx': zipOf(docxParts()),
      'b.xlsx': zipOf(xlsxParts()),
      'c.pptx': zipOf(pptxParts()),
      'd.odt': zipOf(odtParts()),
    };
    const conversions = ['odt a.docx', 'ods b.xlsx', 'odp c.pptx', 'docx d.odt'];
    const saving = conversions.map((what) => `${SOFFICE} --convert-to ${what} --outdir saved`);
    const saved = filesIn(join(shell(saving.join(';'), generated).folder, 'saved'));
    expect(Object.keys(saved)).toHaveLength(conversions.length);

    const pairs = {};
    for (const [name, original] of Object.entries({ ...generated, ...saved })) {
      const { bytes } = await cleaned(original);
      // Once LibreOffice has converted an Excel note, the name before its colon is the comment's text.
      expect(
        Object.values(unzipped(bytes))
          .join()
          .match(/.{0,60}SECRET(?!:)/)?.[0],
        name,
      ).toBeUndefined();
      pairs[`${name}.before.${name.slice(2)}`] = original;
      pairs[`${name}.after.${name.slice(2)}`] = bytes;
    }
    const { folder } = shell(
      `${SOFFICE} --convert-to pdf --outdir pdf *.*; mkdir shown; cd pdf
      for each in *; do { pdftotext "$each" -; pdftoppm -gray -r 40 "$each" | cksum; } > "../shown/$each"; done`,
      pairs,
    );
    const shown = filesIn(join(folder, 'shown'));
    for (const name of Object.keys({ ...generated, ...saved })) {
      const before = String(shown[`${name}.before.pdf`]);
      expect(before, name).toMatch(/Minutes|42\n/);
      expect(String(shown[`${name}.after.pdf`]), name).toBe(before);
    }
  },
);
