import type { Messages } from '../load.ts';

export const registerWords: Messages['registerWords'] = {
  invited: {
    context: 'Sie sind eingeladen',
    text: 'Dieser Link gilt einmal. Damit erzeugt dieses Gerät Ihren Schlüssel, den niemand sonst erhält. Nehmen Sie das Gerät und den Browser, mit denen Sie abstimmen möchten.',
    enrol: 'Meinen Schlüssel erzeugen',
    making: 'Ihr Schlüssel wird erzeugt …',
    busy: 'Ihr Schlüssel wird eingetragen …',
    failed: 'Ihr Schlüssel ist noch nicht eingetragen',
  },
  used: {
    title: 'Diese Einladung wurde schon benutzt',
    text: 'Wenn Sie das waren, stimmen Sie auf jenem Gerät ab, oder öffnen Sie die dort gespeicherte Kopie Ihres Schlüssels. Wenn nicht, oder wenn der Schlüssel verloren ist, bitten Sie die Wahlleitung um eine neue Einladung.',
    label: 'Der Link in Ihrem gespeicherten Schlüssel',
    hint: 'Er bleibt auf diesem Gerät.',
    open: 'Diesen Schlüssel benutzen',
    invalid: 'Dieser Schlüssel lässt sich nicht benutzen',
    other: 'Es ist nicht der Schlüssel, der mit dieser Einladung erzeugt wurde.',
  },
  key: {
    urge: 'Speichern Sie eine Kopie Ihres Schlüssels',
    last: 'Das ist der letzte Schritt. Ihre Eintragung ist erst abgeschlossen, wenn Sie eine Kopie haben.',
    check:
      'Prüfen Sie, ob Sie die Datei haben oder den Link an einen sicheren Ort kopiert haben. Schließen Sie dann ab.',
    saved: 'Ich habe meine Kopie gespeichert',
    summary: 'Schlüssel speichern oder übertragen',
    text: 'Ihr Schlüssel liegt nur in diesem Browser, der ihn vergessen kann. Eine Kopie holt ihn zurück oder bringt ihn auf ein anderes Gerät. Wer sie hat, kann an Ihrer Stelle abstimmen. Geben Sie jede Stimme nur auf einem Gerät ab.',
    download: 'Schlüssel herunterladen',
    show: 'Schlüssel als Link und QR-Code zeigen',
    code: 'QR-Code Ihres Schlüssels',
    file: (title) =>
      `Ihr Schlüssel für „${title}“. Öffnen Sie diesen Link zum Abstimmen, und zeigen Sie ihn niemandem:`,
  },
  waiting: {
    title: 'Noch gibt es nichts abzustimmen',
    text: 'Jede Abstimmung und jede Versammlung erscheint hier von selbst.',
    privacy: 'Bei jeder Abstimmung steht, wer dahintersteht und wer was sehen könnte.',
    unknown:
      'Erst eine Abstimmung zeigt, ob dieser Link noch auf der Liste der Wahlleitung steht. Wenn Sie einen neueren Link erhalten haben, nehmen Sie jenen.',
  },
  newcomer: {
    title: 'Sie sind nach dem Erstellen dieser Abstimmung hinzugekommen',
    text: 'Ihr Schlüssel ist eingetragen, und es ist nichts weiter zu tun. Die Liste dieser Abstimmung stand schon fest, daher können Sie an ihr nicht teilnehmen. Spätere Abstimmungen erscheinen hier von selbst.',
  },
  outsider: {
    title: 'Dieser Link steht nicht auf der Liste dieser Abstimmung',
    text: 'Ihre Liste steht seit dem Erstellen fest. Ist Ihr Link neuer, gilt er für spätere Abstimmungen, die hier von selbst erscheinen; für diese gilt vielleicht noch ein früherer Link von Ihnen. Haben Sie einen neueren Link erhalten, nehmen Sie diesen. Fragen Sie sonst die Wahlleitung.',
    unfixed:
      'Ist Ihr Link neu, hat die Wahlleitung ihn dieser Abstimmung nicht hinzugefügt. Er gilt für spätere Abstimmungen, die hier von selbst erscheinen; für diese gilt vielleicht noch ein früherer Link von Ihnen. Haben Sie einen neueren Link erhalten, nehmen Sie diesen. Fragen Sie sonst die Wahlleitung.',
  },
  whose: {
    title: 'Dieses Gerät hat schon einen anderen Link',
    text: 'Der eben geöffnete Link ist nicht der, den dieses Gerät bisher benutzt hat. Wem gehört er?',
    take: 'Mir: auf diesem Gerät benutzen',
    back: 'Zurück zum anderen Link',
  },
  stillOpen: (count) =>
    count === 1 ? 'Eine andere Abstimmung ist noch offen' : 'Andere Abstimmungen sind noch offen',
  meetings: {
    title: 'Versammlungen',
    stages: { convened: 'Noch nicht eröffnet', open: 'Läuft', adjourned: 'Beendet' },
  },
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
    next: (name) => `Noch abzugeben: ${name}`,
    whose: 'Wessen Stimme',
    own: 'Meine Stimme',
    other: (number) => `Vollmacht ${number}`,
    remove: (name) => `${name} entfernen`,
    states: {
      retired: 'zurückgezogen',
      awaited: 'noch nicht bereit',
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
