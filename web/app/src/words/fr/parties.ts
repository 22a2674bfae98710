import { figure, plural } from '../../ui/format.ts';
import type { Messages } from '../load.ts';

const readers = (isOne: boolean): string =>
  isOne ? 'l’exploitant des serveurs pourrait' : 'un tiers des serveurs pourraient ensemble';

export const partyWords: Messages['partyWords'] = {
  title: 'Qui est derrière ce vote',
  asks: (convener) =>
    convener
      ? `Ce vote est convoqué par un organisateur qui dit s’appeler « ${convener} ».`
      : 'Ce vote est convoqué par un organisateur qui n’a pas donné de nom.',
  others: (count) => plural(count, 'autre'),
  runs: (names, mailer) =>
    `Les serveurs qui gardent les votes sont exploités par ${names}${mailer ? `, et le service d’envoi par ${mailer}` : ''}.`,
  runsSome: (names, mailer, count, place) =>
    `Les serveurs qui gardent les votes sont exploités par ${names}${mailer ? `, et le service d’envoi par ${mailer}` : ''}, mais ${figure(count)} des serveurs sont à l’adresse ${place} et ont peut-être le même exploitant.`,
  runsAll: (names, hasMailer, place) =>
    `Les serveurs qui gardent les votes (${names}) sont tous à l’adresse ${place}, donc un seul exploitant les gère sans doute tous${hasMailer ? ', ainsi que le service d’envoi' : ''}.`,
  sees: {
    mailer: (isOne) =>
      isOne
        ? 'Le service d’envoi a créé votre lien et ne le donne pas à l’organisateur, mais cet exploitant pourrait voter à votre place, ou voir si vous avez voté et comment.'
        : 'Le service d’envoi a créé votre lien et ne le donne pas à l’organisateur, mais son exploitant pourrait voter à votre place ou voir si vous avez voté et, avec un tiers des serveurs, comment.',
    organiser: (isOne) =>
      `L’organisateur a créé votre lien, donc il pourrait voter à votre place ou voir si vous avez voté et, avec ${isOne ? 'cet exploitant' : 'un tiers des serveurs'}, comment.`,
    made: (isOne) =>
      `Cet appareil a créé votre clé, donc l’organisateur ne peut pas voter avec, mais ${readers(isOne)} lire votre bulletin, qui ne porte aucun nom.`,
    moved: (isOne) =>
      `Qui a une copie de cette clé pourrait voter à votre place ou voir si vous avez voté, et ${readers(isOne)} lire votre bulletin, qui ne porte aucun nom.`,
  },
  minimum: (minimum) =>
    minimum > 1
      ? `Les bulletins ne sont ouverts qu’à partir de ${figure(minimum)} votants.`
      : 'Les bulletins sont ouverts même si une seule personne vote.',
  reminders: 'Les rappels ne vont qu’à ceux qui n’ont pas voté. On ne dit pas à l’organisateur qui ils sont.',
  points: [
    'Votre bulletin ne porte aucun nom, et il est scellé avant de quitter cet appareil. Chaque question est mélangée et ouverte à part, donc vos réponses ne peuvent pas être reliées entre elles.',
    'Si très peu de personnes votent, ou toutes de la même façon, le résultat montre leur choix.',
    'L’organisateur décide de la liste, et pourrait y mettre de faux membres ou de fausses adresses pour connaître votre choix. Toute modification ultérieure de la liste figure dans le résultat.',
    'L’organisateur et les serveurs ont choisi leurs noms eux-mêmes. Cette page ne sait pas qui ils sont, ni si ce sont les mêmes personnes.',
    'Gardez votre lien pour vous. Seul l’appareil qui a déposé un vote peut le modifier.',
  ],
  servers: (names) => `Tous les serveurs : ${names}.`,
  fingerprint: {
    name: 'Empreinte de ce scrutin',
    hint: 'Tous les votants de ce scrutin voient les mêmes six mots anglais. Si les vôtres diffèrent, prévenez l’organisateur et les autres.',
    loading: 'Chargement…',
    failed: 'Ils n’ont pas pu être chargés. Rechargez la page.',
  },
  lost: {
    summary: 'Lien perdu ?',
    label: 'Votre adresse e-mail',
    hint: 'Si votre lien est arrivé par e-mail, il peut être renvoyé, mais seulement à la même adresse.',
    send: 'Renvoyer mon lien',
    sending: 'Demande au service d’envoi…',
    sent: 'Si cette adresse est sur la liste, son lien est en route',
    next: 'Cette page répond de même pour toute adresse. Si rien n’arrive, regardez dans vos indésirables, puis demandez à l’organisateur.',
    failed: 'Votre demande n’est pas confirmée',
    invalid: 'Ce n’est pas une adresse e-mail',
    example: 'Écrivez-la en entier, comme nom@example.org.',
    busy: 'Le service d’envoi a reçu trop de demandes. Réessayez plus tard.',
    unreachable: 'Le service d’envoi est injoignable. Vérifiez votre connexion, puis réessayez.',
  },
};
