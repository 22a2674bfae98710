import { figure } from '../../../ui/format.ts';
import type { Messages } from '../load.ts';

export const rosterWords: Messages['rosterWords'] = {
  editor: {
    title: 'Ihre Mitglieder',
    what: 'Tragen Sie Ihre Mitglieder einmal ein. Jedes erhält einen Link für alle Ihre Abstimmungen und Versammlungen, und Sie können jederzeit Personen hinzufügen, ersetzen oder entfernen.',
    titleHint: 'Er ist öffentlich. Die Namen der Mitglieder sind es nicht.',
    maker: 'Wer die Schlüssel zum Abstimmen erzeugt',
    mailed: {
      label: 'Der Maildienst',
      hint: 'Er verschickt jeden Link, und Sie erhalten keinen davon. Sie erstellen nur die Links der Mitglieder ohne Adresse.',
    },
    issued: { label: 'Ich, und ich verteile die Links' },
    enrolled: {
      label: 'Das Gerät jedes Mitglieds',
      hint: 'Ein Link ist eine Einladung, mit der das Gerät des Mitglieds einen Schlüssel erzeugt, den Sie nie erhalten. Die Mitglieder müssen das tun, bevor Sie eine Abstimmung erstellen, und den Schlüssel aufbewahren.',
    },
    creating: 'Die Links der Mitglieder werden erstellt …',
    failed: 'Die Liste wurde nicht gespeichert',
    create: 'Mitglieder speichern',
  },
  copy: {
    title: 'Speichern Sie eine Kopie Ihrer Mitgliederliste',
    why: (isMailed) =>
      `${isMailed ? 'Ihre Mitgliederliste' : 'Ihre Mitglieder und deren Links'} gibt es nur in diesem Browser, der Gespeichertes löschen kann: Safari tut das nach sieben Tagen ohne Besuch. Ohne Kopie könnten Sie mit diesen Links keine Abstimmung mehr abhalten.`,
    next: 'Weiter',
  },
  page: {
    context: (count) => (count === 1 ? 'Ihr Mitglied' : `Ihre ${figure(count)} Mitglieder`),
    unsent: 'Die Mitglieder haben noch keine Links',
    unenrolled: '(noch nicht eingetragen)',
    enrolled: (count, of) => `Eingetragen: ${figure(count)} von ${figure(of)}.`,
    onlyEnrolled: 'An einer Abstimmung nimmt teil, wer bei ihrem Erstellen eingetragen ist.',
    projector:
      'Der öffentliche Link zeigt einen Code zum Scannen, die Restzeit und jedes Ergebnis. Abstimmen kann man damit nicht.',
    delete: {
      label: 'Diese Liste löschen',
      question: 'Diese Mitgliederliste endgültig löschen?',
      yes: 'Endgültig löschen',
      mailed:
        'Namen, Adressen und Links werden hier und beim Maildienst gelöscht. Keine Sicherung kann die verschickten Links zurückholen.',
      own: 'Namen, Adressen und Links werden aus diesem Browser gelöscht. Kopien in Sicherungen bleiben, bis Sie auch diese löschen.',
      after: 'Sie können mit ihr keine Abstimmung mehr abhalten. Die Ergebnisse bleiben öffentlich.',
      busy: 'Sie wird gelöscht …',
      refused: 'Die Liste wurde nicht gelöscht',
      unconfirmed: 'Das Löschen ist nicht bestätigt',
    },
  },
};
