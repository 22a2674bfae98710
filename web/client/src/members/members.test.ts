import { strToU8 } from 'fflate';
import { expect, test } from 'vitest';
import { type ListChoices, memberText, readMembers, toCsv } from './index.ts';

const people = (text: string, choices?: ListChoices) =>
  readMembers(text, choices).members.map(({ name, email }) => `${name}/${email}`);
const BOTH = ['Ash Tree/ash@example.org', 'Élm Tree/elm@example.org'];

test.each([
  ['tabs, with a number first', '1\tAsh Tree\tash@example.org\n2\tÉlm Tree\telm@example.org'],
  ['the address first', 'ash@example.org|Ash Tree\relm@example.org|Élm Tree\r'],
  ['two name columns and no header', 'Ash,Tree,ash@example.org,Leeds\nÉlm,Tree,elm@example.org,York'],
  [
    'German headings',
    'sep=;\nNachname;Vorname;E-Mail-Adresse\nTree;Ash;ash@example.org\nTree;Élm;elm@example.org',
  ],
  ['French headings', 'Nom;Prénom;Courriel\nTree;Ash;ash@example.org\nTree;Élm;elm@example.org'],
  [
    'Spanish headings',
    'Nombre,Apellidos,Correo electrónico\nAsh,Tree,ash@example.org\nÉlm,Tree,elm@example.org',
  ],
  [
    'a postal column',
    'Mailing address,Name,Email\n"1 Lane\nLeeds",Ash Tree,ash@example.org\n2 Road,Élm Tree,mailto:elm@example.org',
  ],
  ['a header that comes again', 'Name,Email\nAsh Tree,ash@example.org\nName,Email\nÉlm Tree,elm@example.org'],
  ['a title', 'Our club\nName,Email\nAsh Tree,ash@example.org\nE\u0301lm Tree,elm@example.org'],
  ['logins and no header', 'password,ash,ash@example.org,Ash Tree\npassword,elm,elm@example.org,Élm Tree'],
  ['a status and no header', 'Ash Tree,Paid,ash@example.org\nÉlm Tree,Owing,elm@example.org'],
  ['numbered members', 'Member,Name,Email\n1,Ash Tree,ash@example.org\n2,Élm Tree,elm@example.org'],
  ['names typed beside addresses', 'Ash Tree - ash@example.org\nelm@example.org (Élm Tree)'],
  ['addresses in brackets', 'Ash Tree (ash@example.org), Élm Tree: elm@example.org'],
  ['a Markdown table', '|Name|Email|\n|---|---|\n|Ash Tree|ash@example.org|\n|Élm Tree|elm@example.org|'],
  ['a mail header', 'To: Ash Tree <ash@example.org>, "Élm Tree" <elm@example.org>,'],
  ['mailboxes in a column', 'Paid,Email\nyes,Ash Tree <ash@example.org>\nno,Élm Tree <elm@example.org>'],
])('%s', (_, text) => {
  expect(people(text)).toEqual(BOTH);
  expect(readMembers(text).problems).toEqual([]);
});

test('bare addresses, bare names and names with commas', () => {
  expect(people('a@example.org, b@example.org c@example.org\nd@example.org')).toHaveLength(4);
  expect(people('Tree, Ash <ash@example.org>; b@example.org')).toEqual([
    'Tree, Ash/ash@example.org',
    '/b@example.org',
  ]);
  expect(people('Ismail\nPlot "B", east\n\n"Tree, Ash"')).toEqual([
    'Ismail/',
    'Plot "B", east/',
    'Tree, Ash/',
  ]);
  expect(people('Name,Joined\nAsh,2020')).toEqual(['Ash/']);
});

test('each problem has the line that an editor shows', () => {
  const rows = [
    'Name,Email,Notes',
    'Ash,ash@example.org,"two\nlines"',
    'Ash T.,ASH@example.org',
    'Elm,',
    'Fir,fir@example',
    'Oak,a@example.org b@example.org',
  ];
  const { members, problems } = readMembers(rows.join('\r\n'));
  expect(members.map(({ name }) => name)).toEqual(['Ash', 'Elm']);
  expect(problems.map(({ line, kept }) => [line, kept])).toEqual([
    [4, false],
    [5, true],
    [6, false],
    [7, false],
  ]);
  expect(problems[0].message).toContain('also on line 2');
  expect(() => readMembers('Name,Email\n"Ash,ash@example.org\nElm,elm@example.org')).toThrow(
    'line 2: a quote',
  );
});

test.each(['Fir Tree', 'Fir Tree\t'])('a first row %j is a member with no address', (first) => {
  const { members, problems } = readMembers(`${first}\nAsh Tree\tash@example.org\nÉlm Tree\telm@example.org`);
  expect([members.length, problems]).toMatchObject([3, [{ line: 1, kept: true }]]);
});

test.each(['Link', 'Last', 'First', 'Mel'])('the surname %s is not a heading', (surname) => {
  expect(people(`Ash\tTree\nFir\t${surname}\nOak\tTree`)).toEqual([
    'Ash Tree/',
    `Fir ${surname}/`,
    'Oak Tree/',
  ]);
});

test('what is not a member is a problem, or is named as skipped', () => {
  const list = readMembers(
    'sep=,\nOur club\nName,Email,Plot\n---\nAsh,ash@example.org\n,,7\nName,Email,Plot',
  );
  expect(list.skipped.map(({ line }) => line)).toEqual([1, 2, 3, 4, 7]);
  expect(list.problems).toMatchObject([{ line: 6, message: '"7" has no name and no address' }]);
  expect(readMembers('Ash\nMember\nElm').problems).toMatchObject([{ line: 1, kept: false }]);
  expect(readMembers('```csv\n# Saved today,\nAsh,3\nTotal,3\n```')).toMatchObject({
    members: [{ name: 'Ash' }],
    problems: [{ line: 4, kept: false }],
    skipped: [{ line: 1 }, { line: 2 }, { line: 5 }],
  });
  expect(people('Ash\nMember\nElm', { headings: false })).toHaveLength(3);
});

test('a space in an address does not make a name and another address', () => {
  for (const slip of ['ash tree@example.org', 'Ash Tree@example.org', 'Name,Email\nAsh,Ash tree@example.org'])
    expect(people(slip)).toEqual([]);
});

test('every unused column is named, and one that may hold weights is marked until it is settled', () => {
  const weights = (text: string, choices?: ListChoices) =>
    readMembers(text, choices).columns.flatMap(({ label, mayBeWeight }) => (mayBeWeight ? [label] : []));
  const text = 'Name,Email,Shares,Status\nAsh,ash@example.org,35,\nElm,elm@example.org,3,lapsed,,note';
  expect(readMembers(text).unused).toEqual(['Shares', 'Status', 'Column 6']);
  expect([weights(text), weights(text, { columns: { shares: 'unused' } })]).toEqual([['Shares'], []]);
  for (const bare of ['ash@example.org,ash,35', 'Ash,Tree,35\nElm,Tree,3', 'Ash\tTree\t35'])
    expect(weights(bare)).toEqual(['Column 3']);
});

test('the organiser says which column is what, and whether there are headings', () => {
  const text = 'Achternaam;Voornaam;Werk;Thuis\nTree;Ash;a@work.example;ash@example.org';
  const columns = { achternaam: 'last', 2: 'first', Thuis: 'email' } as const;
  expect(people(text, { headings: true, columns })).toEqual(['Ash Tree/ash@example.org']);
  expect(readMembers(text, { headings: true, columns }).unused).toEqual(['Werk']);
  expect(people('Name,Owner,Email\nPlot,Ash,a@example.org', { columns: { Owner: 'name' } })).toEqual([
    'Ash/a@example.org',
  ]);
  expect(() => readMembers(text, { columns: { 9: 'name' } })).toThrow('there is no column "9"');
  expect(() => readMembers(text, { columns: { 3: 'email', 4: 'email' } })).toThrow('only one column');
});

test('two names at one address are a question, and one name twice never gets two links', () => {
  const text = 'Ash,t@example.org\nElm,T@example.org\nash,t@example.org\nFir,f@example.org\nF.,f@example.org';
  const read = (choices: ListChoices) => {
    const { members, problems, skipped } = readMembers(text, choices);
    return [members, problems, skipped].map((rows) => rows.map(({ line }) => line).join());
  };
  expect(readMembers(text).problems.map(({ shared }) => shared)).toEqual([
    't@example.org',
    undefined,
    'f@example.org',
  ]);
  expect(read({ shared: 'each' })).toEqual(['1,2,4,5', '3', '']);
  expect(read({ shared: 'one', sharedBy: { 't@example.org': 'each' } })).toEqual(['1,2,4', '3', '5']);
  expect(people('t@example.org\nt@example.org', { shared: 'each' })).toHaveLength(1);
});

test('a file of links keeps both people at one address', () => {
  const rows = ['Ash', 'Elm'].map((name) => [name, 't@example.org', `https://example.org/#${name}`]);
  expect(people(toCsv([['Name', 'Email', 'Link'], ...rows]).slice(1))).toHaveLength(2);
});

test('too many cells or columns are refused', () => {
  expect(() => readMembers(','.repeat(60 << 20))).toThrow('250000 on a line');
  expect(() => readMembers(`${','.repeat(1_000)}\n`.repeat(10_001))).toThrow('10000000 cells');
  expect(() => readMembers(`Name,Email${',x'.repeat(1_000)}`)).toThrow('1000 columns');
});

test('what is written for a spreadsheet reads back the same', async () => {
  const row = ['=1+1', '+x@example.org', 'https://example.org/#a'];
  const { members } = readMembers(await memberText(strToU8(toCsv([['Name', 'Email', 'Link'], row]))));
  expect(members.map(({ name, email, link }) => [name, email, link])).toEqual([row]);
});

test('a name of a million accents is refused like any long one', () => {
  const { problems } = readMembers(`Name\nA${'\u0301\u0316'.repeat(500_000)}`);
  expect(problems).toMatchObject([{ line: 2, message: expect.stringContaining('at most 200') }]);
});

test('seeded nonsense gives members with sound, different addresses and accounts for each line, or is refused', () => {
  const parts = [
    'a@example.org',
    'B@example.org',
    'Name',
    'Email',
    'Ash',
    ',',
    ';',
    '\t',
    '\n',
    '\r\n',
    '"',
    '<',
    '>',
    '@',
    ' ',
  ];
  let seed = 1;
  const next = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed;
  };
  for (let run = 0; run < 2_000; run++) {
    const text = Array.from({ length: next() % 30 }, () => parts[next() % parts.length]).join('');
    let emails: string[] = [];
    let unsaid: string[] = [];
    try {
      const { members, problems, skipped } = readMembers(text);
      emails = members.map(({ email }) => email.toLowerCase()).filter(Boolean);
      const said = [...members, ...problems, ...skipped].map(({ line }) => line);
      // A quoted cell can span lines.
      if (!text.includes('"'))
        unsaid = text.split('\n').filter((line, at) => /\w/.test(line) && !said.includes(at + 1));
    } catch (error) {
      expect(error.code, text).toBe('invalid-input');
    }
    expect(unsaid, text).toEqual([]);
    expect(new Set(emails).size, text).toBe(emails.length);
    expect(emails.join(''), text).not.toMatch(/[\s<>",;]/);
  }
});
