import { figure, plural } from '../../ui/format.ts';
import type { Messages } from '../load.ts';

const helper = (isOne: boolean): string =>
  isOne ? 'cet exploitant' : 'ceux qui pourraient lire les bulletins';

export const partyWords: Messages['partyWords'] = {
  title: 'Qui est derrière ce vote',
  asks: (convener) =>
    convener
      ? `Ce vote est convoqué par un organisateur qui dit s’appeler « ${convener} ».`
      : 'Ce vote est convoqué par un organisateur qui n’a pas donné de nom.',
  relays: {
    title: 'Qui exploite les relais',
    quoted: (name) => `« ${name} »`,
    share: (name, relays) => `${name} (${figure(relays)} relais)`,
    others: (count) => plural(count, 'autre'),
    all: (names) => `Tous les exploitants des relais : ${names}.`,
    one: (name, relays) =>
      `Un seul exploitant, ${name}, gère les ${figure(relays)} relais, les serveurs qui gardent les votes.`,
    many: (names, relays) =>
      `Les ${figure(relays)} relais, les serveurs qui gardent les votes, sont exploités par ${names}.`,
    allAt: (place) => `Ils sont tous à l’adresse ${place}, donc un seul exploitant les gère sans doute tous.`,
    someAt: (count, place) =>
      `Parmi les relais, ${figure(count)} sont à l’adresse ${place} et ont peut-être le même exploitant.`,
    independent: (count) => `D’après leurs noms, ce sont ${figure(count)} exploitants indépendants.`,
    collude: (count) => `Au moins ${figure(count)} d’entre eux devraient s’entendre pour lire un bulletin.`,
    enough: (names, isOne) => `${names} en ${isOne ? 'gère' : 'gèrent chacun'} assez pour agir seul.`,
    could: (isOne) =>
      `${isOne ? 'Cet exploitant' : 'Chacun de ces exploitants'} pourrait lire tous les bulletins, à tout moment et sans que cela se voie, ou en écarter du décompte. Les bulletins ne portent aucun nom, mais leur heure d’envoi pourrait montrer de quelle adresse internet chacun vient.`,
    former: (names, isOne) =>
      `${names} ${isOne ? 'a' : 'ont chacun'} géré assez de relais pour lire seul les bulletins, et le ${isOne ? 'pourrait' : 'pourraient'} encore avec une copie des données de ces relais.`,
    meeting: (isOne) =>
      isOne
        ? 'Avec l’aide d’un membre présent, cet exploitant pourrait connaître le vote de chaque membre.'
        : 'Avec l’aide d’un membre présent, un seul exploitant qui triche pourrait connaître le vote d’un membre.',
    sealedMeeting:
      'Les relais ne peuvent lire aucun vote, car ce sont les appareils des membres qui détiennent la clé. Un tiers des présents, agissant ensemble, le pourrait.',
    founded: (names) =>
      `Au début, les relais, les serveurs qui gardent les votes, étaient tous exploités par ${names}. Ils ont changé depuis, et un procès-verbal ne nomme pas les exploitants suivants.`,
  },
  mailer: (name) => `Le service d’envoi est exploité par ${name}.`,
  mailed: (name, reach) =>
    `Le service d’envoi a créé votre lien et ne le donne pas à l’organisateur, mais son exploitant${name ? `, ${name},` : ''} pourrait voter à votre place ou voir si vous avez voté et${
      {
        alone: ' comment',
        former: ', avec une telle copie, comment',
        helped: `, avec ${helper(false)}, comment`,
      }[reach]
    }.`,
  sees: {
    organiser: (isOne) =>
      `L’organisateur a créé votre lien, donc il pourrait voter à votre place ou voir si vous avez voté et, avec ${helper(isOne)}, comment.`,
    made: () => 'Cet appareil a créé votre clé, donc l’organisateur ne peut pas voter avec.',
    moved: (isOne) =>
      `Qui a une copie de cette clé pourrait voter à votre place ou voir si vous avez voté et, avec ${helper(isOne)}, comment.`,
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
    'L’organisateur et les exploitants des relais ont choisi leurs noms eux-mêmes. Cette page ne sait pas qui ils sont, ni si ce sont les mêmes personnes.',
    'Qui gère ce site pourrait modifier cette page, et voir ainsi ce que vous choisissez.',
    'Gardez votre lien pour vous. Seul l’appareil qui a déposé un vote peut le modifier.',
  ],
  officials: {
    who: (names, mustAgree) =>
      `Assesseurs : ${names}. Il en faut ${mustAgree} pour clore le vote en avance, le prolonger ou l’annuler, et pour remplacer ou retirer un lien.`,
    agreed: 'Qui a approuvé quoi',
  },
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
