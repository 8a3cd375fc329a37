import { hasProgram } from '@buzz/test-support';
import { docxParts, odtParts, pptxParts, xlsxParts, zipOf } from '@buzz/test-support/documents';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cleaned, shell, unzipped } from '../test/cleaning.ts';

const SOFFICE = 'soffice "-env:UserInstallation=file://$PWD/profile" --headless';

/** Otherwise each author's changes get their own colour, in the order in which LibreOffice meets the names. */
const ONE_COLOUR = `<oor:items xmlns:oor="http://openoffice.org/2001/registry">${[
  'Insert',
  'Delete',
]
  .map(
    (change) =>
      `<item oor:path="/org.openoffice.Office.Writer/Revision/TextDisplay/${change}"><prop oor:name="Color"><value>255</value></prop></item>`,
  )
  .join('')}</oor:items>`;

const filesIn = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));

test.skipIf(!hasProgram('soffice') || !hasProgram('pdftotext'))(
  'LibreOffice shows each cleaned document as it shows the original, also those that it saved itself',
  async () => {
    // The note is drawn, so it must not start with the name that cleaning replaces.
    const workbook = xlsxParts();
    const unsignedNote = workbook['xl/comments.xml'].replace('SECRET:', '');
    const generated = {
      'a.docx': zipOf(docxParts()),
      'b.xlsx': zipOf({ ...workbook, 'xl/comments.xml': unsignedNote }),
      'c.pptx': zipOf(pptxParts()),
      'd.odt': zipOf(odtParts()),
    };
    const conversions = ['odt a.docx', 'ods b.xlsx', 'odp c.pptx', 'docx d.odt'];
    const saving = conversions.map((what) => `${SOFFICE} --convert-to ${what} --outdir saved`);
    const saved = filesIn(join(shell(saving.join(';'), generated).folder, 'saved'));
    expect(Object.keys(saved)).toHaveLength(conversions.length);

    const pairs = { 'profile/user/registrymodifications.xcu': ONE_COLOUR };
    for (const [name, original] of Object.entries({ ...generated, ...saved })) {
      const { bytes } = await cleaned(original);

      expect(
        Object.values(unzipped(bytes))
          .join()
          .match(/.{0,60}SECRET/)?.[0],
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
      expect.soft(String(shown[`${name}.after.pdf`]), name).toBe(before);
    }
  },
);
