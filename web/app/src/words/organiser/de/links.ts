import { figure, plural } from '../../../ui/format.ts';
import type { Messages } from '../load.ts';

export const linkWords: Messages['linkWords'] = {
  kinds: {
    poll: {
      warning:
        'Senden Sie jeden Link vertraulich an nur eine Person. Wer die Links aufbewahrt, kann sehen, wer abgestimmt hat, und an Stelle anderer abstimmen. Wer mit den übrigen Links abstimmt, könnte die Wahl einer Person erfahren. Löschen Sie Ihre Kopien nach dem Senden, und denken Sie daran, dass Ihr Ordner „Gesendet“ jeden Link behält.',
      afterDeleting:
        'Gesendete Links gelten weiter. Sie können dann keinen mehr erneut senden und niemanden hinzufügen, ersetzen oder entfernen. Die Abstimmung beenden und das Ergebnis sehen können Sie weiterhin. Kopien in Sicherungen, heruntergeladenen Dateien und im Ordner „Gesendet“ bleiben, bis Sie auch diese löschen.',
      deleted: 'Die Links und Namen wurden aus diesem Browser gelöscht.',
    },
    register: {
      warning:
        'Geben Sie jeden Link vertraulich an nur eine Person. Er gilt für alle Abstimmungen und Versammlungen Ihrer Mitglieder. Haben Sie die Schlüssel erzeugt, so kann, wer die Links aufbewahrt, sehen, wer abgestimmt hat, und an Stelle anderer abstimmen. Wer mit den übrigen Links abstimmt, könnte die Wahl einer Person erfahren. Ihr Ordner „Gesendet“ behält jeden Link, den Sie senden.',
      afterDeleting: '',
      deleted: 'Dieser Browser hat die Mitglieder nicht gespeichert. Stellen Sie eine Sicherung wieder her.',
    },
    meeting: {
      warning:
        'Geben Sie jeden Link vertraulich an nur eine Person, und zeigen Sie diese Liste nicht auf dem Beamer. Er gilt für die ganze Versammlung. Wer die Links aufbewahrt, kann sich an Stelle anderer anmelden und abstimmen und könnte durch Anmelden mit den übrigen Links die Wahl eines Mitglieds erfahren. Ihr Ordner „Gesendet“ behält jeden Link, den Sie senden.',
      afterDeleting:
        'Gesendete Links gelten weiter. Sie können dann keinen mehr erneut senden und mit dieser Liste keine weitere Versammlung abhalten. Diese Versammlung können Sie weiter leiten, und die Namen bleiben. Kopien in Sicherungen, heruntergeladenen Dateien und im Ordner „Gesendet“ bleiben, bis Sie auch diese löschen.',
      deleted: 'Die Links wurden aus diesem Browser gelöscht.',
    },
  },
  people: {
    voters: {
      name: 'Die Stimmberechtigten',
      inline: (number) => `Person ${number}`,
      search: (isMailed) => `Person nach Name${isMailed ? ', Adresse' : ''} oder Nummer suchen`,
      none: 'Keine Person passt dazu.',
      file: 'links-stimmberechtigte',
    },
    members: {
      name: 'Die Mitglieder',
      inline: (number) => `Mitglied ${number}`,
      search: (isMailed) => `Mitglied nach Name${isMailed ? ', Adresse' : ''} oder Nummer suchen`,
      none: 'Kein Mitglied passt dazu.',
      file: 'links-mitglieder',
    },
  },
  own: {
    backup: {
      summary: 'Erstellen Sie eine Sicherung, bevor Sie die Links senden',
      text: 'Es gibt sie nur in diesem Browser. Ohne sie können Sie keinen erneut senden.',
    },
    warning: 'Jeder Link ist die Stimme einer Person',
    copy: 'Alle Links kopieren',
    download: 'Als CSV herunterladen',
    print: 'QR-Codes drucken',
    printRest: 'Für alle ohne Adresse drucken',
    merge: (command) => [
      'Zum Verschicken nutzen Sie die CSV-Datei für eine Serien-E-Mail oder mit ',
      command,
      '. Wer seinen Link noch einmal erhält, bekommt dadurch nie eine zweite Stimme.',
    ],
    delete: {
      label: 'Die Links aus diesem Browser löschen',
      question: 'Die Links löschen?',
      yes: 'Links löschen',
    },
  },
  mailed: {
    noLinks:
      'Sie haben keinen der verschickten Links und können daher weder damit abstimmen noch nachsehen, wer abgestimmt hat.',
    erased: 'Der Maildienst löscht seine Links und Adressen nach dem Ende der Abstimmung.',
    backup: {
      summary: 'Erstellen Sie eine Sicherung dieser Liste',
      text: (isRegister) =>
        `Nur dieser Browser weiß, wem welcher Link gehört. Ohne das gelten verschickte Links weiter, aber Sie können keinen senden, hinzufügen, ersetzen oder entfernen${isRegister ? ' und keine weitere Abstimmung abhalten' : ''}.`,
    },
    cards: {
      title: (count) => `${plural(count, 'Person braucht', 'Personen brauchen')} eine Karte von Ihnen`,
      text: 'Die Links der Personen ohne Adresse haben Sie erstellt, und deren Seiten sagen das. Wer einen solchen Link aufbewahrt, kann damit abstimmen und sehen, ob er benutzt wurde. Übergeben Sie daher jede Karte vertraulich.',
      print: (count) => `${plural(count, 'Karte', 'Karten')} drucken`,
    },
    delete: {
      label: 'Die Liste aus diesem Browser löschen',
      question: 'Die Liste löschen?',
      yes: 'Liste löschen',
      text: 'Namen, Adressen und Karten werden gelöscht. Das Ergebnis bleibt. Kopien in Sicherungen bleiben, bis Sie auch diese löschen.',
    },
  },
  pages: {
    show: 'Anzeigen',
    all: 'Alle',
    card: 'Mit Karte',
    failed: 'Die Liste lässt sich nicht anzeigen',
    loading: 'Die Liste wird geladen …',
    previous: 'Zurück',
    next: 'Weiter',
    range: (first, last, all) => `${figure(first)} bis ${figure(last)} von ${figure(all)}`,
  },
  row: {
    linkFor: (name) => `Link für ${name}`,
    copy: 'Kopieren',
    copyNamed: (name) => `Kopieren: ${name}`,
    card: 'Erhält eine Karte von Ihnen',
    print: 'Karte drucken',
    printNamed: (name) => `Karte drucken: ${name}`,
    notPrinted: 'Die Karte wurde nicht gedruckt',
    resend: 'Erneut senden',
    resendNamed: (name) => `Erneut senden an ${name}`,
    resent: 'Erneut gesendet',
    notResent: 'Die E-Mail wurde nicht erneut gesendet',
    qr: {
      show: 'QR',
      name: (owner) => `QR-Code für ${owner}`,
      text: 'Zeigen Sie ihn nur dieser Person. Wer ihn scannt, kann an ihrer Stelle abstimmen.',
      close: 'Fertig',
    },
    public: 'Öffentlicher Link',
    project: 'Beameransicht öffnen',
  },
  printing: {
    language: 'Sprache der Karten',
    tooMany: (most) =>
      `Hier werden höchstens ${figure(most)} Codes gedruckt. Nutzen Sie die CSV-Datei für einen Serienbrief.`,
    noFingerprint:
      'Jede Karte trägt den Fingerabdruck der Abstimmung, und die Relays haben ihn noch nicht geliefert. Versuchen Sie es noch einmal.',
    notLoaded:
      'Die Sprache der Karten konnte nicht geladen werden. Laden Sie die Seite neu, und versuchen Sie es noch einmal.',
  },
};
