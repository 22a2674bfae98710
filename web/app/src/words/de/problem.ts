import type { Messages } from '../load.ts';

const noAnswer = {
  title: 'Die Relays antworten nicht richtig',
  text: 'Die Relays, die Server für Abstimmungen, Versammlungen und Auslosungen, sind ausgelastet, oder ihre Antwort hat die Prüfung dieser Seite nicht bestanden.',
};

export const problemWords: Messages['problemWords'] = {
  loading: { title: 'Ihr Link wird geöffnet', text: 'Die Seite lädt und fragt die Relays …' },
  passing: {
    unreachable: {
      title: 'Die Relays sind nicht erreichbar',
      text: 'Die Relays sind die Server für Abstimmungen, Versammlungen und Auslosungen. Prüfen Sie, ob Sie online sind.',
    },
    stale: {
      title: 'Die Relays sind im Rückstand',
      text: 'Die Relays, die Server für Abstimmungen, Versammlungen und Auslosungen, stocken, oder die Uhr dieses Geräts geht falsch.',
    },
    busy: noAnswer,
    malformed: noAnswer,
    'false-answer': noAnswer,
  },
  lasting: {
    'invalid-link': {
      title: 'Dieser Link ist beschädigt',
      text: 'Ein Teil fehlt oder ist verändert. Kopieren Sie den ganzen Link aus Ihrer Nachricht, oder bitten Sie die Wahlleitung, ihn erneut zu senden.',
    },
    'wrong-network': {
      title: 'Dieser Link gehört nicht zu dieser Website',
      text: 'Er ist für ein anderes Netzwerk bestimmt oder wurde verändert. Prüfen Sie, ob er vollständig ist, oder fragen Sie den Absender.',
    },
    'no-poll': {
      title: 'Diese Abstimmung gibt es nicht',
      text: 'Der Link wurde vielleicht verändert, oder die Abstimmung ist noch nicht veröffentlicht. Fragen Sie die Wahlleitung.',
    },
    'no-room': {
      title: 'Diese Versammlung gibt es nicht',
      text: 'Der Link wurde vielleicht verändert, oder die Versammlung ist noch nicht eröffnet. Fragen Sie den Vorsitz.',
    },
    'no-register': {
      title: 'Diese Mitgliederliste gibt es nicht',
      text: 'Der Link wurde vielleicht verändert, oder die Liste ist noch nicht veröffentlicht. Fragen Sie die Wahlleitung.',
    },
    'no-draw': {
      title: 'Diese Auslosung gibt es nicht',
      text: 'Die Relays kennen keine Auslosung mit genau diesen Namen und Bedingungen. Verlassen Sie sich nicht darauf, und fragen Sie die Leitung.',
    },
    'no-storage': {
      title: 'Dieser Browser kann nichts speichern',
      text: 'Ostraka muss Ihre Eingaben vor dem Senden auf diesem Gerät speichern. Erlauben Sie das dieser Website, verlassen Sie den privaten Modus oder nehmen Sie einen anderen Browser. Die Adresse muss mit https beginnen.',
    },
  },
  noAnswer,
  unexpected: {
    title: 'Etwas ist schiefgegangen',
    text: 'Laden Sie die Seite neu. Ein abgegebener Stimmzettel geht nicht verloren und zählt nicht doppelt.',
  },
  retrying: 'Diese Seite versucht es von selbst weiter.',
  reload: 'Seite neu laden',
  details: 'Technische Angaben',
};
