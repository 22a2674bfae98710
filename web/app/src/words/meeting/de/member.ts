import { listOf, plural } from '../../../ui/format.ts';
import type { Messages } from '../load.ts';

export const memberWords: Messages['memberWords'] = {
  keepOpen:
    'Lassen Sie diese Seite während der ganzen Versammlung offen und den Bildschirm an. Ihr Gerät hilft beim Zählen.',
  you: (member) => `Sie sind Mitglied ${member + 1}.`,
  privacy: {
    title: 'Wer Ihre Stimme sehen kann',
    points: [
      'Ihr Stimmzettel trägt keinen Namen. Er wird auf diesem Gerät verschlossen und mit allen anderen gemischt, bevor die Geräte der Mitglieder sie gemeinsam zählen.',
      'Wenn wenige abstimmen oder alle gleich, zeigt das Ergebnis selbst, wie sie gestimmt haben.',
      'Der Vorsitz hat Ihren Link erstellt. Wer die Links aufbewahrt, könnte sich anmelden und an Ihrer Stelle abstimmen, oder mit den anderen Links abstimmen und so Ihre Wahl erfahren. Diese Seite zeigt, wenn ein anderes Gerät Ihren Sitz hat.',
      'Geben Sie Ihren Link nicht weiter. Alle sehen, welche Mitgliedsnummern anwesend sind.',
    ],
  },
  door: {
    title: 'Zur Versammlung anmelden',
    text: 'Melden Sie sich auf dem Gerät an, mit dem Sie abstimmen werden, und lassen Sie diese Seite offen. Erst dann gelten Sie als anwesend.',
    enter: 'Anmelden',
  },
  another: {
    title: 'Dieses Gerät ist mit einem anderen Link angemeldet',
    text: 'Wenn Sie sich auch mit diesem Link anmelden, führt der öffentliche Link künftig hierher. Das andere Mitglied behält seinen Sitz nur, solange seine eigene Seite offen ist.',
    back: 'Zurück zum anderen Link',
  },
  checkingIn: {
    title: 'Sie werden angemeldet',
    text: 'Der Vorsitz erfährt, dass Sie da sind …',
    slow: 'Die Relays haben noch nicht bestätigt. Diese Seite versucht es weiter. Wenn sich nichts ändert, prüfen Sie Ihre Verbindung und sagen Sie es dem Vorsitz.',
    refused: 'Sie konnten nicht angemeldet werden',
    advice: 'Sagen Sie es dem Vorsitz. Diese Seite versucht es weiter.',
  },
  present: {
    title: 'Sie sind angemeldet',
    text: 'Der Vorsitz vergibt die Sitze, wenn alle da sind.',
    count: (present, least) =>
      `${plural(present, 'Mitglied ist', 'Mitglieder sind')} angemeldet.${present < least ? ` Nötig sind mindestens ${least}.` : ''}`,
  },
  late: {
    title: 'Sie warten auf einen Sitz',
    text: 'Die Sitze wurden ohne Sie vergeben. Nach der nächsten Vergabe können Sie abstimmen, und der Vorsitz sieht, dass Sie warten. Bis dahin können Sie zusehen.',
  },
  seatElsewhere: {
    title: 'Ihr Sitz ist auf einem anderen Gerät',
    text: 'Stimmen Sie dort ab. Um es hier zu tun, schließen Sie jene Seite und bitten Sie den Vorsitz, die Sitze neu zu vergeben. Wenn Sie es nicht waren, sagen Sie es sofort dem Vorsitz: Jemand anderes hat Ihren Link.',
  },
  elsewhere: {
    title: 'Sie sind auf einem anderen Gerät angemeldet',
    text: 'Nur ein Gerät kann Ihren Sitz haben. Wenn das andere nicht Ihres ist, hat jemand Ihren Link: Sagen Sie es dem Vorsitz.',
    enter: 'Stattdessen dieses Gerät nehmen',
    spent:
      'Dieser Link hat zu oft das Gerät gewechselt. Schließen Sie die andere Seite, und bitten Sie den Vorsitz, die Anwesenheit festzustellen.',
  },
  displaced: {
    title: 'Diese Versammlung ist in einem anderen Tab offen',
    text: 'Ihr Sitz ist dorthin gewechselt. Stimmen Sie dort ab, oder holen Sie ihn zurück.',
    resume: 'Diesen Tab nehmen',
  },
  damaged: {
    title: 'Diese Seite kann Ihren Sitz nicht fortführen',
    text: 'Solange diese Seite angehalten ist, wird Ihre Wahl nicht abgegeben. Laden Sie die Seite neu. Hilft das nicht, öffnen Sie Ihren Link in einem anderen Browser und bitten Sie den Vorsitz, die Sitze neu zu vergeben.',
  },
  outsider: {
    title: 'Dieser Link steht nicht auf der Mitgliederliste',
    text: 'Prüfen Sie, ob Sie den ganzen Link kopiert haben, oder fragen Sie den Vorsitz.',
  },
  ended: 'Sie können diese Seite schließen.',
  seating: { title: 'Sie erhalten Ihren Sitz' },
  seated: { title: 'Sie haben einen Sitz', text: 'Der nächste Antrag erscheint hier von selbst.' },
  called: 'Der Vorsitz stellt die Anwesenheit fest, und diese Seite antwortet für Sie.',
  voting: {
    amends: 'Er ändert:',
    none: 'Noch nichts gewählt',
    blank: 'Wenn Sie nichts wählen, wird ein leerer Stimmzettel abgegeben. Lassen Sie diese Seite offen.',
    saving: 'Ihre Wahl wird gespeichert …',
    saved: 'Ihre Wahl ist gespeichert',
    change:
      'Sie wird nach Ablauf der Zeit abgegeben und lässt sich bis dahin ändern. Lassen Sie diese Seite offen.',
    refused: 'Diese Änderung wurde nicht gespeichert, die vorige Wahl gilt',
    tooLate: 'Ihre letzte Änderung kam nach dem Ende und zählt nicht.',
    regardless: (item) =>
      `Darüber wurde schon als Punkt ${item} abgestimmt. Sind Sie seither gekommen oder andere gegangen, könnte der Vergleich beider Ergebnisse zeigen, wie Sie oder jene gestimmt haben.`,
  },
  confirming: {
    ask: {
      label: 'Meine Stimme jetzt bestätigen',
      question: 'Stimme endgültig abgeben?',
      yes: 'Bestätigen',
      text: 'Sie lässt sich dann nicht mehr ändern und zählt auch, wenn sich Ihr Telefon sperrt. Sonst wird Ihre Wahl nach Ablauf der Zeit abgegeben.',
    },
    failed: 'Ihre Stimme wurde nicht bestätigt',
    sending: {
      title: 'Ihre Stimme wird eingereicht …',
      text: 'Sie ist verschlossen und lässt sich nicht mehr ändern. Lassen Sie diese Seite offen, bis sie eingereicht ist.',
    },
    held: {
      title: 'Ihre Stimme ist eingereicht',
      text: 'Sie zählt auch, wenn sich Ihr Telefon sperrt. Lassen Sie die Seite möglichst offen: Die Zählung braucht mehr als zwei Drittel der Geräte.',
    },
  },
  counting: {
    title: 'Die Stimmen werden gezählt',
    steps: [
      'Alle Stimmzettel mischen',
      'Sich auf die Stimmzettel einigen',
      'Öffnen und zählen',
      'Ergebnis unterzeichnen',
    ],
    again: (route) =>
      `Die Stimmzettel kamen nicht durch, daher versuchen alle Sitze einen anderen Weg (Versuch ${route}).`,
    failed: {
      title: 'Die Stimmzettel kamen nicht durch',
      text: 'Jeder Weg über die Relays ist gescheitert, oder zu wenige Sitze haben gesendet. Der Vorsitz kann den Antrag erneut stellen oder die Sitze neu vergeben.',
    },
  },
  next: 'Lassen Sie diese Seite offen. Der nächste Punkt erscheint hier von selbst.',
  drawing: 'Es wird gelost',
  drawn: 'Das Los ist gezogen',
  noResult: 'Es gibt noch kein Ergebnis',
  withdrawn: 'Der Antrag wurde zurückgezogen',
  counted: {
    title: 'Ihr Stimmzettel wurde gezählt',
    text: 'Dieses Gerät hat ihn unter denen gefunden, auf die sich die Sitze geeinigt haben.',
    blank: 'Ihr leerer Stimmzettel wurde gezählt',
  },
  leftOut: {
    title: 'Ihr Stimmzettel fehlt',
    text: 'Er erreichte die anderen Sitze nicht rechtzeitig und ist nicht in diesem Ergebnis. Das kann bei gesperrtem Bildschirm oder Verbindungsabbruch geschehen. Sagen Sie es dem Vorsitz.',
  },
  unopened: {
    title: 'Die Stimmen wurden nicht geöffnet',
    text: 'Zu diesem Punkt wurde keine Stimme gezählt.',
  },
  traced: {
    title: 'Jemand hat zweimal abgestimmt',
    text: (members) =>
      `Dieses Gerät sah zwei verschiedene Stimmzettel von ${listOf(members)}. Ein Sitz zählt nie mehr als einmal. Sagen Sie es dem Vorsitz.`,
  },
  links: {
    summary: (direct, relayed, others) =>
      `Mit ${direct + relayed} von ${others} anderen Sitzen verbunden: ${direct} direkt, ${relayed} über ein Relay.`,
    lost: {
      title: 'Zu wenige Sitze sind verbunden',
      text: (reached, needed) =>
        `Nötig sind ${needed} Sitze, und dieses Gerät zählt ${reached}, Ihren eingeschlossen. Prüfen Sie Ihre Verbindung. Wenn Leute gegangen sind, bitten Sie den Vorsitz, die Sitze neu zu vergeben.`,
    },
  },
  leave: {
    summary: 'Ihr Wahlgeheimnis',
    label: 'Meinen Link auf diesem Gerät vergessen',
    question: 'Gehen und den Link vergessen?',
    text: 'Dieses Gerät sieht dann nur zu, und Ihr Sitz fehlt, bis Sie Ihren Link hier wieder öffnen.',
    yes: 'Gehen',
  },
  details: {
    note: 'Stimmzettel tragen eine Ringsignatur und sind mit einem gemeinsamen Schlüssel der Sitze verschlüsselt. Sie laufen als ein Stapel durch eine Kaskade von Relays. Ein Relay kann eine Verbindung, die es trägt, nicht lesen.',
    code: 'Prüfsumme Ihres verschlossenen Stimmzettels',
    carrier: 'Kaskade, die den Stapel trug',
    kinds: { direct: 'direkt (WebRTC)', circuit: 'über ein Relay', none: 'nicht verbunden' },
  },
};
