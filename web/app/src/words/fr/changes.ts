import { figure, listOf, moment, plural } from '../../ui/format.ts';
import type { Messages } from '../load.ts';
import { ballots } from './terms.ts';

export const changeWords: Messages['changeWords'] = {
  vote: {
    allowed: 'Vous pouvez modifier votre vote dans ce navigateur jusqu’à la clôture.',
    recorded: 'Cette page a trouvé votre bulletin dans le dossier du scrutin et l’a vérifié.',
    changed: 'Votre nouveau vote a remplacé le précédent, et il a un nouveau code de reçu.',
    left: (left) =>
      left > 0
        ? `Jusqu’à la clôture, vous pouvez encore le modifier ${figure(left)} fois dans ce navigateur.`
        : 'Il ne peut plus être modifié.',
    start: 'Modifier mon vote',
    title: 'Vous modifiez votre vote',
    text: 'Ce navigateur ne garde pas vos réponses précédentes. Répondez donc de nouveau à chaque question.',
    keep: 'Garder mon vote précédent',
    notCast: 'Votre vote n’est pas encore modifié.',
    replaces: 'Ce bulletin remplace entièrement le précédent.',
    cast: 'Déposer mon nouveau vote',
    refused: 'Votre vote n’a pas été modifié',
    sending: 'Envoi de votre nouveau vote',
    notYet:
      'Il n’est pas encore enregistré, et d’ici là votre vote précédent compte. Gardez cette page ouverte.',
    missed: {
      title: 'Votre vote précédent compte',
      text: 'Le vote a été clos avant l’enregistrement de votre modification. Le reçu ci-dessous est celui de votre vote précédent.',
    },
  },
  elsewhere: {
    text: 'Un vote de ce lien est enregistré, et il n’a pas été déposé dans ce navigateur. Il compte, et les réponses choisies ici n’ont pas servi.',
    ifYou: 'Si vous l’avez déposé sur un autre appareil ou navigateur, tout va bien.',
    change: 'Vous pouvez l’y modifier jusqu’à la clôture.',
    replace:
      'Sinon, ou si vous n’avez plus ce navigateur, demandez à l’organisateur de remplacer votre lien. Ce vote est alors écarté sans être ouvert, et vous votez avec le nouveau lien.',
    tell: 'Sinon, prévenez l’organisateur.',
  },
  link: {
    pending: {
      title: 'Ce lien va cesser de fonctionner',
      text: (time, isReplaced) =>
        `Le ${moment(time)}, l’organisateur a demandé de le ${isReplaced ? 'remplacer' : 'retirer'}. Si c’est fait avant la clôture, aucun vote de ce lien ne comptera.`,
    },
    replaced: {
      title: 'Ce lien a été remplacé',
      text: (time) =>
        `L’organisateur l’a remplacé le ${moment(time)}. Seul le nouveau lien peut voter. Cherchez-le dans vos e-mails.`,
    },
    removed: {
      title: 'Ce lien a été retiré',
      text: (time) => `L’organisateur l’a retiré de la liste le ${moment(time)}, donc il ne peut pas voter.`,
    },
    struck: 'Il avait servi à voter. Ce vote est écarté : il ne compte pas et ne sera jamais ouvert.',
    unused: 'Aucun vote de ce lien n’est enregistré.',
    unexpected:
      'Si vous ne vous y attendiez pas, demandez à l’organisateur. Le résultat montre que la liste a été modifiée.',
    awaited: {
      title: 'Ce lien n’est pas encore prêt',
      text: 'Il remplace un lien précédent, qui doit d’abord être retiré. Attendez sur cette page, le bulletin paraîtra de lui-même. Au-delà de quelques minutes, demandez à l’organisateur.',
    },
    lapsed: {
      title: 'Ce lien n’a pas été prêt à temps',
      text: 'Le vote a été clos avant qu’il ne remplace le lien précédent. Un vote du lien précédent compte.',
    },
  },
  outage: ({ time, from, to }) =>
    `Les relais étaient en panne à la clôture prévue, le ${moment(from)}. À leur retour, le ${moment(time)}, elle a été reportée au ${moment(to)}.`,
  roll: {
    unchanged: 'La liste électorale n’a pas été modifiée.',
    changed: (first, { added, replaced, removed }, last) =>
      `La liste comptait ${plural(first, 'inscrit')} au départ et en compte ${figure(last)} : ${plural(added, 'ajouté')}, ${plural(removed, 'retiré')}. Liens remplacés : ${figure(replaced)}.`,
    struck: (struck) =>
      `Bulletins écartés avec leurs liens : ${figure(struck)}. Ils ne comptent pas dans la participation et ne sont jamais ouverts.`,
    couldDecide:
      'Les inscrits ajoutés ou retirés, ou dont le lien a été remplacé, étaient assez nombreux pour décider de cette question.',
  },
  unopened: {
    title: (minimum) => `Non dépouillé : moins de ${plural(minimum, 'votant')}`,
    text: 'Si peu de bulletins montreraient le choix de chacun. Ils restent scellés, et rien n’est décidé.',
  },
  spoiled: {
    counted: (count) =>
      `Le décompte porte sur ${ballots(count)}. Une réponse illisible n’est nulle que pour sa propre question.`,
    answers: (count) =>
      `Réponses nulles à cette question : ${figure(count)}. Les autres chiffres ne les incluent pas.`,
  },
  record: {
    convener: (name) => `L’organisateur a dit s’appeler « ${name} ».`,
    certified: (names) =>
      `Ces relais ont confirmé les listes finales des inscrits et des bulletins : ${listOf(names)}.`,
    mailed: (links) => `Le service d’envoi a signé pour ${plural(links, 'lien')} de sa création.`,
    unopened: (minimum) => `Il y avait moins de ${ballots(minimum)}, donc le dossier n’en ouvre aucun.`,
    technical:
      'La vérification a couvert les clés du réseau, les signatures des relais sur les listes finales, les ordres signés de l’organisateur, chaque modification de la liste, les tours de la balise, ainsi que les signatures et les preuves de chaque bulletin, mélange et déchiffrement du dossier.',
    title: 'Modifications de la liste',
    changes: {
      added: 'Une personne a été ajoutée',
      requested: 'L’organisateur a demandé de retirer ou de remplacer un lien',
      replaced: 'Un lien a été remplacé',
      removed: 'Une personne a été retirée',
    },
    struck: ', et son bulletin a été écarté',
    key: (key) => `clé ${key}`,
  },
  fates: {
    recast: {
      title: 'Ce bulletin a été modifié ensuite',
      text: 'Il est dans le dossier, mais son appareil en a déposé un autre après. Seul le dernier compte, et il a son propre code de reçu.',
    },
    struck: {
      title: 'Ce bulletin a été écarté',
      text: 'Il est dans le dossier, mais l’organisateur a ensuite remplacé ou retiré son lien. Il n’a été ni ouvert ni compté.',
    },
    unopened: {
      title: 'Votre bulletin est dans le dossier, non ouvert',
      text: 'Trop peu de personnes ont voté, donc aucun bulletin n’a été ouvert ni compté.',
    },
  },
};
