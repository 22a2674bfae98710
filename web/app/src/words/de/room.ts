import { figure, plural } from '../../ui/format.ts';
import { agendaWords } from '../agenda.ts';
import type { Messages } from '../load.ts';

export const roomWords: Messages['roomWords'] = {
  ...agendaWords({
    member: (number) => `Mitglied ${number}`,
    seating: 'Sitzvergabe',
    seats,
    lot: (item) => `Punkt ${item}: Auslosung`,
    motion: (item) => `Punkt ${item}: Antrag`,
    amendment: (item, of) => `Punkt ${item}: Änderungsantrag zu Punkt ${of}`,
  }),
  fates: {
    pending: 'Noch kein Ergebnis.',
    withdrawn: 'Der Vorsitz hat dies zurückgezogen. Es wurde nicht abgestimmt.',
    lapsed: 'Kein Ergebnis: Der Vorsitz ist weitergegangen.',
  },
  signed: (signers, count) => `Von ${signers} der ${count} Sitze unterzeichnet`,
  needed: (quorum) => `Nötig sind\u00A0${quorum}.`,
  missing: (count) => `Von ${plural(count, 'Sitz', 'Sitzen')} fehlt der Stimmzettel.`,
  lot: { drawn: 'Ausgelost', rest: 'Die Übrigen, in der gezogenen Reihenfolge' },
  countdown: { name: 'Restzeit', after: 'zum Abstimmen' },
  floor: {
    name: 'Aktueller Punkt',
    gathering: {
      title: 'Jetzt anmelden',
      text: 'Öffnen Sie Ihren persönlichen Link, und lassen Sie die Seite offen.',
    },
    seating: { title: 'Die Sitze werden vergeben', text: 'Die Geräte der Mitglieder verbinden sich …' },
    stalled: {
      title: 'Die Sitzvergabe ist nicht fertig',
      text: (quorum, count) =>
        `${quorum} der ${count} Sitze müssen ihre Seite offen und verbunden haben. Der Vorsitz kann die Anwesenheit feststellen und die Sitze neu vergeben.`,
    },
    ready: { title: 'Die Sitze sind vergeben', text: 'Der Vorsitz ruft den nächsten Punkt auf.' },
    counting: 'Die Abstimmung ist beendet. Die Sitze zählen …',
    drawing: 'Die Sitze losen …',
    slow: 'Das dauert länger als üblich. Vielleicht ist ein Relay ausgefallen, oder zu viele sind gegangen. Lassen Sie Ihre Seiten offen.',
    overdue: {
      title: 'Dieser Punkt hat kein Ergebnis',
      text: (quorum, count) =>
        `Nötig sind ${quorum} der ${count} Sitze und funktionierende Relays. Der Vorsitz kann ihn erneut aufrufen oder die Sitze unter den Anwesenden neu vergeben.`,
    },
    ended: { title: 'Die Versammlung ist beendet', text: 'Alle Ergebnisse stehen im Protokoll.' },
  },
  presence: {
    name: 'Wer da ist',
    checkedIn: (present, members) => `${figure(present)} von ${figure(members)} angemeldet`,
    seated: (count, members) => `${count} von ${figure(members)} mit Sitz`,
    quorum: (quorum) => `${quorum} müssen bleiben, damit es weitergeht.`,
    atQuorum:
      'Nur so viele nahmen an der letzten Abstimmung teil. Vergeben Sie die Sitze neu, bevor noch jemand geht.',
    tooFew: (least, present) =>
      `Zu wenige: Nötig sind mindestens ${least} Mitglieder, es fehlen noch ${least - present}.`,
    called: 'Der Vorsitz stellt die Anwesenheit fest. Offene Seiten antworten von selbst.',
    answered: (answered, count, quorum) =>
      `${answered} der ${count} Sitze haben geantwortet, nötig sind ${quorum}.${answered < quorum ? ' Bleibt es dabei, müssen die Sitze neu vergeben werden.' : ''}`,
    waiting: (count) => `${plural(count, 'Person wartet', 'Personen warten')} auf die nächste Sitzvergabe`,
  },
  agenda: { title: 'Alle Punkte' },
  details: {
    summary: 'Technische Angaben',
    room: 'Versammlungs-ID',
    network: 'Netzwerk-ID',
    statement: 'Was die Sitze unterzeichnet haben',
    signers: 'Unterzeichnet von',
  },
};
