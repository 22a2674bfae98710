import { figure, plural } from '../../ui/format.ts';
import type { Messages } from '../load.ts';

const helper = (isOne: boolean): string =>
  isOne ? 'diesem Betreiber' : 'jenen, die die Stimmzettel lesen könnten,';

export const partyWords: Messages['partyWords'] = {
  title: 'Wer hinter dieser Abstimmung steht',
  asks: (convener) =>
    convener
      ? `Zu dieser Abstimmung ruft eine Wahlleitung auf, die sich „${convener}“ nennt.`
      : 'Zu dieser Abstimmung ruft eine Wahlleitung auf, die keinen Namen angegeben hat.',
  relays: {
    title: 'Wer die Relays betreibt',
    quoted: (name) => `„${name}“`,
    share: (name, relays) => `${name} (${figure(relays)} Relays)`,
    others: (count) => plural(count, 'weiterer', 'weitere'),
    all: (names) => `Alle Betreiber der Relays: ${names}.`,
    one: (name, relays) =>
      `Ein einziger Betreiber, ${name}, betreibt alle ${figure(relays)} Relays, die Server, die die Stimmen verwahren.`,
    many: (names, relays) =>
      `Die ${figure(relays)} Relays, die Server, die die Stimmen verwahren, betreiben ${names}.`,
    allAt: (place) => `Sie liegen alle bei ${place} und haben daher wohl einen einzigen Betreiber.`,
    someAt: (count, place) =>
      `Von den Relays liegen ${figure(count)} bei ${place} und haben vielleicht denselben Betreiber.`,
    independent: (count) => `Den Namen nach sind das ${figure(count)} unabhängige Betreiber.`,
    collude: (count) =>
      `Mindestens ${figure(count)} von ihnen müssten sich absprechen, um einen Stimmzettel zu lesen.`,
    enough: (names, isOne) =>
      `${names} ${isOne ? 'betreibt' : 'betreiben jeweils'} genug davon, um allein zu handeln.`,
    could: (isOne) =>
      `${isOne ? 'Dieser Betreiber' : 'Jeder dieser Betreiber'} könnte jederzeit und unbemerkt alle Stimmzettel lesen oder Stimmzettel von der Zählung fernhalten. Stimmzettel tragen keinen Namen, doch ihr Zeitpunkt könnte zeigen, von welcher Internetadresse sie kamen.`,
    former: (names, isOne) =>
      `${names} ${isOne ? 'betrieb früher' : 'betrieben früher jeweils'} genug Relays, um Stimmzettel allein zu lesen, und ${isOne ? 'könnte' : 'könnten'} es mit einer Kopie der Daten jener Relays noch immer.`,
    meeting: (isOne) =>
      isOne
        ? 'Mit Hilfe eines anwesenden Mitglieds könnte dieser Betreiber erfahren, wie jedes Mitglied gestimmt hat.'
        : 'Mit Hilfe eines anwesenden Mitglieds könnte schon ein Betreiber, der betrügt, erfahren, wie ein Mitglied gestimmt hat.',
    sealedMeeting:
      'Die Relays können keine Stimme lesen, denn den Schlüssel haben die Geräte der Mitglieder. Ein Drittel der Anwesenden zusammen könnte es.',
    founded: (names) =>
      `Anfangs wurden alle Relays, die Server, die die Stimmen verwahren, von ${names} betrieben. Sie haben sich seither geändert, und ein Protokoll nennt die späteren Betreiber nicht.`,
  },
  mailer: (name) => `Den Maildienst betreibt ${name}.`,
  mailed: (name, reach) =>
    `Der Maildienst hat Ihren Link erstellt und gibt ihn der Wahlleitung nicht, aber sein Betreiber${name ? `, ${name},` : ''} könnte an Ihrer Stelle abstimmen oder sehen, ${
      {
        alone: 'ob und wie Sie abgestimmt haben',
        former: 'ob Sie abgestimmt haben, und mit einer solchen Kopie auch, wie',
        helped: `ob Sie abgestimmt haben, und mit ${helper(false)} auch, wie`,
      }[reach]
    }.`,
  sees: {
    organiser: (isOne) =>
      `Die Wahlleitung hat Ihren Link erstellt und könnte daher an Ihrer Stelle abstimmen oder sehen, ob Sie abgestimmt haben, und mit ${helper(isOne)} auch, wie.`,
    made: () => 'Dieses Gerät hat Ihren Schlüssel erzeugt, daher kann die Wahlleitung nicht damit abstimmen.',
    moved: (isOne) =>
      `Wer eine Kopie dieses Schlüssels hat, könnte an Ihrer Stelle abstimmen oder sehen, ob Sie abgestimmt haben, und mit ${helper(isOne)} auch, wie.`,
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
    'Die Wahlleitung und die Betreiber der Relays haben ihre Namen selbst gewählt. Diese Seite weiß nicht, wer sie sind oder ob es dieselben Leute sind.',
    'Wer diese Website betreibt, könnte diese Seite verändern und so sehen, was Sie wählen.',
    'Geben Sie Ihren Link nicht weiter. Eine Stimme lässt sich nur auf dem Gerät ändern, das sie abgegeben hat.',
  ],
  officials: {
    who: (names, mustAgree) =>
      `Vertrauenspersonen: ${names}. Die Zustimmung von ${mustAgree > 1 ? mustAgree : 'einer'} ist nötig, um vorzeitig zu beenden, zu verlängern, abzusagen oder einen Link zu ersetzen oder zurückzuziehen.`,
    agreed: 'Wer was beschlossen hat',
  },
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
