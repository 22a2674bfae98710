import { figure, listOf, moment, plural } from '../../ui/format.ts';
import type { Messages } from '../load.ts';
import { ballots } from './terms.ts';

export const changeWords: Messages['changeWords'] = {
  vote: {
    allowed: 'Bis zum Ende der Abstimmung können Sie Ihre Stimme in diesem Browser ändern.',
    recorded: 'Diese Seite hat Ihren Stimmzettel im Nachweis der Abstimmung gefunden und geprüft.',
    changed: 'Ihre neue Stimme hat die frühere ersetzt und hat einen neuen Quittungscode.',
    left: (left) =>
      left > 0
        ? `Bis zum Ende können Sie sie in diesem Browser noch ${figure(left)}-mal ändern.`
        : 'Sie lässt sich nicht noch einmal ändern.',
    start: 'Meine Stimme ändern',
    title: 'Sie ändern Ihre Stimme',
    text: 'Dieser Browser bewahrt Ihre früheren Antworten nicht auf. Beantworten Sie daher jede Frage neu.',
    keep: 'Frühere Stimme behalten',
    notCast: 'Ihre Stimme ist noch nicht geändert.',
    replaces: 'Dieser Stimmzettel ersetzt Ihren früheren ganz.',
    cast: 'Neue Stimme abgeben',
    refused: 'Ihre Stimme wurde nicht geändert',
    sending: 'Ihre neue Stimme wird gesendet',
    notYet: 'Sie ist noch nicht erfasst, und bis dahin zählt Ihre frühere. Lassen Sie diese Seite offen.',
    missed: {
      title: 'Ihre frühere Stimme zählt',
      text: 'Die Abstimmung endete, bevor Ihre Änderung erfasst war. Die Quittung unten gilt für Ihre frühere Stimme.',
    },
  },
  elsewhere: {
    text: 'Von diesem Link ist eine Stimme erfasst, die nicht in diesem Browser abgegeben wurde. Sie zählt, und hier gewählte Antworten wurden nicht verwendet.',
    ifYou:
      'Haben Sie sie auf einem anderen Gerät oder in einem anderen Browser abgegeben, ist alles in Ordnung.',
    change: 'Dort können Sie sie bis zum Ende ändern.',
    replace:
      'Wenn nicht, oder wenn Sie jenen Browser nicht mehr nutzen können, bitten Sie die Wahlleitung, Ihren Link zu ersetzen. Jene Stimme wird dann ungeöffnet gestrichen, und Sie stimmen mit dem neuen Link ab.',
    tell: 'Wenn nicht, sagen Sie es der Wahlleitung.',
  },
  link: {
    pending: {
      title: 'Dieser Link wird bald ungültig',
      text: (time, isReplaced) =>
        `Am ${moment(time)} hat die Wahlleitung verlangt, ihn ${isReplaced ? 'zu ersetzen' : 'zurückzuziehen'}. Geschieht das vor dem Ende, zählt keine Stimme von ihm.`,
    },
    replaced: {
      title: 'Dieser Link wurde ersetzt',
      text: (time) =>
        `Die Wahlleitung hat ihn am ${moment(time)} ersetzt. Nur der neue Link kann abstimmen. Suchen Sie ihn in Ihren E-Mails.`,
    },
    removed: {
      title: 'Dieser Link wurde zurückgezogen',
      text: (time) =>
        `Die Wahlleitung hat ihn am ${moment(time)} von der Liste genommen, daher kann er nicht abstimmen.`,
    },
    struck:
      'Mit ihm war abgestimmt worden. Diese Stimme ist gestrichen: Sie zählt nicht und wird nie geöffnet.',
    unused: 'Von ihm ist keine Stimme erfasst.',
    unexpected:
      'Wenn Sie das nicht erwartet haben, fragen Sie die Wahlleitung. Das Ergebnis zeigt, dass die Liste geändert wurde.',
    awaited: {
      title: 'Dieser Link ist noch nicht bereit',
      text: 'Er ersetzt einen früheren Link, der erst zurückgezogen werden muss. Warten Sie auf dieser Seite, der Stimmzettel erscheint von selbst. Dauert es länger als einige Minuten, fragen Sie die Wahlleitung.',
    },
    lapsed: {
      title: 'Dieser Link war nicht rechtzeitig bereit',
      text: 'Die Abstimmung endete, bevor er den früheren Link ersetzte. Eine Stimme des früheren Links zählt.',
    },
  },
  outage: ({ time, from, to }) =>
    `Die Relays waren zum vorgesehenen Ende am ${moment(from)} ausgefallen. Als sie am ${moment(time)} wieder liefen, wurde es auf den ${moment(to)} verschoben.`,
  roll: {
    unchanged: 'Die Liste der Stimmberechtigten wurde nicht geändert.',
    changed: (first, { added, replaced, removed }, last) =>
      `Die Liste begann mit ${figure(first)} Stimmberechtigten und hat jetzt ${figure(last)}: ${figure(added)} hinzugefügt, ${figure(removed)} entfernt. Ersetzte Links: ${figure(replaced)}.`,
    struck: (struck) =>
      `Mit ihren Links gestrichene Stimmzettel: ${figure(struck)}. Sie zählen nicht zur Beteiligung und werden nie geöffnet.`,
    couldDecide:
      'Die Stimmberechtigten, die hinzugefügt oder entfernt oder deren Links ersetzt wurden, hätten diese Frage entscheiden können.',
  },
  unopened: {
    title: (minimum) => `Nicht geöffnet: weniger als ${figure(minimum)} haben abgestimmt`,
    text: 'So wenige Stimmzettel würden zeigen, wer wie gestimmt hat. Sie bleiben verschlossen, und nichts ist entschieden.',
  },
  spoiled: {
    counted: (count) =>
      `Gezählt: ${ballots(count)}. Eine unlesbare Antwort ist nur bei ihrer eigenen Frage ungültig.`,
    answers: (count) =>
      `Ungültige Antworten auf diese Frage: ${figure(count)}. In den übrigen Zahlen sind sie nicht enthalten.`,
  },
  record: {
    convener: (name) => `Die Wahlleitung nannte sich „${name}“.`,
    certified: (names) =>
      `Die endgültigen Listen der Stimmberechtigten und der Stimmzettel haben diese Relays bestätigt: ${listOf(names)}.`,
    mailed: (links) => `Der Maildienst hat für ${plural(links, 'Link')} unterschrieben, die er erstellt hat.`,
    unopened: (minimum) => `Es gab weniger als ${ballots(minimum)}, daher öffnet der Nachweis keinen.`,
    technical:
      'Die Prüfung umfasste die Schlüssel des Netzes, die Signaturen der Relays auf den endgültigen Listen, die signierten Anweisungen der Wahlleitung, jede Änderung der Liste, die Runden des Beacons sowie die Signaturen und Beweise aller Stimmzettel, Mischungen und Entschlüsselungen im Nachweis.',
    title: 'Änderungen der Liste',
    changes: {
      added: 'Eine Person wurde hinzugefügt',
      requested: 'Die Wahlleitung verlangte, einen Link zurückzuziehen oder zu ersetzen',
      replaced: 'Ein Link wurde ersetzt',
      removed: 'Eine Person wurde entfernt',
    },
    struck: ', und der Stimmzettel wurde gestrichen',
    key: (key) => `Schlüssel ${key}`,
  },
  fates: {
    recast: {
      title: 'Dieser Stimmzettel wurde später geändert',
      text: 'Er ist im Nachweis, aber sein Gerät hat danach einen weiteren abgegeben. Nur der letzte zählt, und der hat einen eigenen Quittungscode.',
    },
    struck: {
      title: 'Dieser Stimmzettel wurde gestrichen',
      text: 'Er ist im Nachweis, aber die Wahlleitung hat seinen Link danach ersetzt oder zurückgezogen. Er wurde weder geöffnet noch gezählt.',
    },
    unopened: {
      title: 'Ihr Stimmzettel ist ungeöffnet im Nachweis',
      text: 'Zu wenige haben abgestimmt, daher wurde kein Stimmzettel geöffnet oder gezählt.',
    },
  },
};
