import { figure, plural } from '../../../ui/format.ts';
import { seats } from '../../fr/terms.ts';
import { agendaWords } from '../agenda.ts';
import type { Messages } from '../load.ts';

export const roomWords: Messages['roomWords'] = {
  ...agendaWords({
    member: (number) => `Membre ${number}`,
    seating: 'Attribution des sièges',
    seats,
    lot: (item) => `Point ${item} : tirage au sort`,
    motion: (item) => `Point ${item} : motion`,
    amendment: (item, of) => `Point ${item} : amendement au point ${of}`,
  }),
  fates: {
    pending: 'Pas encore de résultat.',
    withdrawn: 'La présidence a retiré ce point. Aucun bulletin n’a été ouvert.',
    lapsed:
      'Il n’y avait pas de résultat quand la présidence est passée à la suite. S’il en arrive un, il comptera.',
    unseated: 'L’attribution des sièges n’a pas abouti.',
  },
  signed: (signers, count) => `Signé par ${signers} sièges sur ${count}`,
  needed: (needed) => `Un résultat exige la signature de\u00A0${needed} sièges.`,
  missing: (count) => `Il manque le bulletin de ${seats(count)}.`,
  withheld: {
    title: 'Ce vote reste scellé',
    text: (item) =>
      `Le point ${item} posait la même question, avec un ou deux votants de plus ou de moins. Comparer les deux résultats révélerait leur vote.`,
  },
  lot: { drawn: 'Tirés au sort', rest: 'Les autres, dans l’ordre du tirage' },
  countdown: { name: 'Temps restant', after: 'pour voter', over: 'Le temps est écoulé' },
  floor: {
    name: 'Point en cours',
    gathering: {
      title: 'Signalez votre présence',
      text: 'Ouvrez votre lien personnel, et gardez sa page ouverte.',
    },
    seating: {
      title: 'Attribution des sièges',
      text: 'Les appareils des membres se connectent entre eux…',
    },
    stalled: {
      title: 'L’attribution n’a pas abouti',
      text: (needed, count) =>
        `Il faut que ${needed} des ${count} sièges aient leur page ouverte et connectée. La présidence peut faire l’appel et placer ceux qui répondent.`,
    },
    ready: { title: 'Les sièges sont attribués', text: 'La présidence va proposer le point suivant.' },
    counting: 'Le vote est clos. Les sièges dépouillent…',
    drawing: 'Les sièges tirent au sort…',
    slow: 'C’est plus long que d’habitude. Un relais est peut-être en panne, ou trop de sièges sont partis. Gardez vos pages ouvertes.',
    overdue: {
      title: 'Ce point n’a pas encore de résultat',
      text: (needed, count) =>
        `Il peut encore arriver, et il compterait. Il faut ${needed} des ${count} sièges, et des relais en marche. La présidence peut le reproposer, ou faire l’appel et placer ceux qui restent.`,
    },
    ended: { title: 'La réunion est terminée', text: 'Tous les résultats sont au procès-verbal.' },
  },
  presence: {
    name: 'Qui est là',
    checkedIn: (present, members) => `${plural(present, 'présent')} sur ${figure(members)}`,
    seated: (count, members) => `${seats(count)} pour ${figure(members)} membres`,
    mustStay: (needed) => `${needed} doivent rester pour que la réunion continue.`,
    noneToSpare:
      'Pas un de plus n’a pris part au dernier vote. Réattribuez les sièges avant un autre départ.',
    tooFew: (least, present) =>
      `Trop peu de présents : il faut au moins ${least} membres, il en manque donc ${least - present}.`,
    called: 'La présidence fait l’appel. Les pages ouvertes répondent toutes seules.',
    answered: (answered, count, needed) =>
      `Réponses : ${answered} sur ${count} sièges, et il en faut ${needed}.${answered < needed ? ' Sans autre réponse, il faudra réattribuer les sièges.' : ''}`,
    waiting: (count) =>
      `${plural(count, 'retardataire attend', 'retardataires attendent')} la prochaine attribution`,
  },
  agenda: { title: 'Tous les points' },
  details: {
    summary: 'Détails techniques',
    room: 'Identifiant de la réunion',
    network: 'Identifiant du réseau',
    statement: 'Ce que les sièges ont signé',
    signers: 'Signé par',
  },
};
