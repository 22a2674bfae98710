import { figure, plural } from '../../ui/format.ts';
import type { Messages } from '../load.ts';

const readers = (isOne: boolean): string =>
  isOne ? 'wer die Server betreibt, könnte' : 'ein Drittel der Server könnte gemeinsam';

export const partyWords: Messages['partyWords'] = {
  title: 'Wer hinter dieser Abstimmung steht',
  asks: (convener) =>
    convener
      ? `Zu dieser Abstimmung ruft eine Wahlleitung auf, die sich „${convener}“ nennt.`
      : 'Zu dieser Abstimmung ruft eine Wahlleitung auf, die keinen Namen angegeben hat.',
  others: (count) => plural(count, 'weiterer', 'weitere'),
  runs: (names, mailer) =>
    `Die Server, die die Stimmen verwahren, betreiben ${names}${mailer ? `, den Maildienst ${mailer}` : ''}.`,
  runsSome: (names, mailer, count, place) =>
    `Die Server, die die Stimmen verwahren, betreiben ${names}${mailer ? `, den Maildienst ${mailer}` : ''}, doch ${figure(count)} der Server liegen bei ${place} und haben vielleicht denselben Betreiber.`,
  runsAll: (names, hasMailer, place) =>
    `Die Server, die die Stimmen verwahren (${names}), liegen alle bei ${place} und haben daher wohl einen einzigen Betreiber${hasMailer ? ', der auch den Maildienst betreibt' : ''}.`,
  sees: {
    mailer: (isOne) =>
      isOne
        ? 'Der Maildienst hat Ihren Link erstellt und gibt ihn der Wahlleitung nicht, aber dieser Betreiber könnte an Ihrer Stelle abstimmen oder sehen, ob und wie Sie abgestimmt haben.'
        : 'Der Maildienst hat Ihren Link erstellt und gibt ihn der Wahlleitung nicht, aber sein Betreiber könnte an Ihrer Stelle abstimmen oder sehen, ob Sie abgestimmt haben, und mit einem Drittel der Server auch, wie.',
    organiser: (isOne) =>
      `Die Wahlleitung hat Ihren Link erstellt und könnte daher an Ihrer Stelle abstimmen oder sehen, ob Sie abgestimmt haben, und mit ${isOne ? 'diesem Betreiber' : 'einem Drittel der Server'} auch, wie.`,
    made: (isOne) =>
      `Dieses Gerät hat Ihren Schlüssel erzeugt, daher kann die Wahlleitung nicht damit abstimmen, aber ${readers(isOne)} Ihren Stimmzettel lesen, der keinen Namen trägt.`,
    moved: (isOne) =>
      `Wer eine Kopie dieses Schlüssels hat, könnte an Ihrer Stelle abstimmen oder sehen, ob Sie abgestimmt haben, und ${readers(isOne)} Ihren Stimmzettel lesen, der keinen Namen trägt.`,
  },
  minimum: (minimum) =>
    minimum > 1
      ? `Die Stimmzettel werden nur geöffnet, wenn mindestens ${figure(minimum)} abstimmen.`
      : 'Die Stimmzettel werden auch geöffnet, wenn nur eine Person abstimmt.',
  reminders:
    'Erinnerungen gehen nur an jene, die noch nicht abgestimmt haben. Die Wahlleitung erfährt nicht, wer das ist.',
  points: [
    'Ihr Stimmzettel trägt keinen Namen und wird verschlossen, bevor er dieses Gerät verlässt. Jede Frage wird für sich gemischt und geöffnet, sodass sich Ihre Antworten nicht miteinander verbinden lassen.',
    'Wenn sehr wenige abstimmen oder alle gleich, zeigt das Ergebnis selbst, wie sie gestimmt haben.',
    'Die Wahlleitung bestimmt, wer auf der Liste steht, und könnte falsche Mitglieder oder Adressen eintragen, um Ihre Wahl zu erfahren. Jede spätere Änderung der Liste steht im Ergebnis.',
    'Die Wahlleitung und die Server haben ihre Namen selbst gewählt. Diese Seite weiß nicht, wer sie sind oder ob es dieselben Leute sind.',
    'Geben Sie Ihren Link nicht weiter. Eine Stimme lässt sich nur auf dem Gerät ändern, das sie abgegeben hat.',
  ],
  servers: (names) => `Alle Server: ${names}.`,
  fingerprint: {
    name: 'Fingerabdruck dieser Abstimmung',
    hint: 'Alle in dieser Abstimmung sehen dieselben sechs englischen Wörter. Sind Ihre anders, sagen Sie es der Wahlleitung und den anderen.',
    loading: 'Wird geladen …',
    failed: 'Sie konnten nicht geladen werden. Laden Sie die Seite neu.',
  },
  lost: {
    summary: 'Link verloren?',
    label: 'Ihre E-Mail-Adresse',
    hint: 'Kam Ihr Link per E-Mail, kann er noch einmal gesendet werden, aber nur an dieselbe Adresse.',
    send: 'Meinen Link noch einmal senden',
    sending: 'Der Maildienst wird gefragt …',
    sent: 'Steht diese Adresse auf der Liste, ist ihr Link unterwegs',
    next: 'Diese Seite antwortet bei jeder Adresse gleich. Kommt nichts an, sehen Sie im Spam-Ordner nach, und fragen Sie dann die Wahlleitung.',
    failed: 'Ihre Anfrage ist nicht bestätigt',
    invalid: 'Das ist keine E-Mail-Adresse',
    example: 'Schreiben Sie sie ganz aus, etwa name@example.org.',
    busy: 'Der Maildienst hat zu viele Anfragen erhalten. Versuchen Sie es später noch einmal.',
    unreachable:
      'Der Maildienst war nicht erreichbar. Prüfen Sie Ihre Verbindung, und versuchen Sie es noch einmal.',
  },
};
