import type { Messages } from '../load.ts';

export const registerWords: Messages['registerWords'] = {
  invited: {
    context: 'Sie sind eingeladen',
    text: 'Dieser Link gilt einmal. Damit erzeugt dieses Gerät Ihren Schlüssel, den niemand sonst erhält. Nehmen Sie das Gerät und den Browser, mit denen Sie abstimmen möchten.',
    enrol: 'Meinen Schlüssel erzeugen',
    busy: 'Ihr Schlüssel wird eingetragen …',
    failed: 'Ihr Schlüssel ist noch nicht eingetragen',
  },
  used: {
    title: 'Diese Einladung wurde schon benutzt',
    text: 'Wenn Sie das waren, stimmen Sie auf jenem Gerät ab, oder öffnen Sie die dort gespeicherte Kopie Ihres Schlüssels. Wenn nicht, oder wenn der Schlüssel verloren ist, bitten Sie die Wahlleitung um eine neue Einladung.',
    label: 'Der Link in Ihrem gespeicherten Schlüssel',
    hint: 'Er bleibt auf diesem Gerät.',
    open: 'Diesen Schlüssel benutzen',
  },
  key: {
    urge: 'Speichern Sie eine Kopie Ihres Schlüssels',
    summary: 'Schlüssel speichern oder übertragen',
    text: 'Ihr Schlüssel liegt nur in diesem Browser, der ihn vergessen kann. Eine Kopie holt ihn zurück oder bringt ihn auf ein anderes Gerät. Wer sie hat, kann an Ihrer Stelle abstimmen. Geben Sie jede Stimme nur auf einem Gerät ab.',
    download: 'Schlüssel herunterladen',
    show: 'Code für mein anderes Gerät zeigen',
    code: 'QR-Code Ihres Schlüssels',
    file: (title) =>
      `Ihr Schlüssel für „${title}“. Öffnen Sie diesen Link zum Abstimmen, und zeigen Sie ihn niemandem:`,
  },
  waiting: {
    title: 'Noch gibt es nichts abzustimmen',
    text: 'Ihr Link ist bereit. Jede Abstimmung und jeder Antrag erscheint hier von selbst.',
  },
  outsider:
    'Sie standen nicht auf der Liste, als diese Abstimmung erstellt wurde. Ihr Link oder Schlüssel ist vielleicht jünger als sie oder wurde ersetzt. Fragen Sie die Wahlleitung.',
  polls: 'Alle Abstimmungen',
  stages: {
    scheduled: 'Noch nicht offen',
    open: 'Offen',
    closing: 'Wird gezählt',
    counting: 'Wird gezählt',
    closed: 'Ergebnis',
    cancelled: 'Abgesagt',
  },
  proxies: {
    summary: 'Auch für jemand anderen abstimmen',
    label: 'Der persönliche Link dieser Person',
    hint: 'Nur mit Vollmacht. Jeder Link hat einen eigenen Stimmzettel, und die Person darf nicht auch selbst damit abstimmen.',
    add: 'Stimme hinzufügen',
    invalid: 'Dieser Link lässt sich nicht hinzufügen',
    foreign: 'Er ist kein Abstimmungslink dieser Mitgliederliste.',
    invitation:
      'Das ist eine Einladung. Die Person muss ihren Schlüssel erzeugen und Ihnen dessen Kopie geben.',
    twice: 'Dieses Gerät hat den Link schon.',
    full: (most) => `Ein Gerät hält höchstens ${most} Vollmachten.`,
    whose: 'Wessen Stimme',
    own: 'Meine Stimme',
    other: (number) => `Vollmacht ${number}`,
    remove: (name) => `${name} entfernen`,
    states: {
      unused: 'nicht abgegeben',
      sending: 'noch nicht erfasst',
      recorded: 'erfasst',
      elsewhere: 'anderswo abgegeben',
      missed: 'nicht gezählt',
      outsider: 'nicht auf der Liste',
    },
  },
  leave: {
    label: 'Meinen Link auf diesem Gerät vergessen',
    question: 'Ihren Link vergessen?',
    text: 'Der öffentliche Link führt hier dann nicht mehr zu Ihren Stimmzetteln, und Vollmachten werden entfernt. Ihr eigener Link gilt weiter.',
    keyStays: 'Ihr Schlüssel bleibt in diesem Browser, bis Sie die Daten dieser Website löschen.',
    yes: 'Vergessen',
  },
  minutes: {
    why: 'Dieses Gerät prüft den Nachweis jeder ausgezählten Abstimmung und speichert alle mit einem lesbaren Protokoll in einer Zip-Datei.',
    download: 'Protokoll prüfen und herunterladen',
    busy: (done, of) => `Abstimmung ${done + 1} von ${of} wird geprüft …`,
  },
};
