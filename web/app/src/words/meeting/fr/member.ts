import { listOf, plural } from '../../../ui/format.ts';
import type { Messages } from '../load.ts';

export const memberWords: Messages['memberWords'] = {
  keepOpen:
    'Gardez cette page ouverte et l’écran allumé pendant toute la réunion. Votre appareil aide à dépouiller.',
  you: (member) => `Vous êtes le membre ${member + 1}.`,
  privacy: {
    title: 'Qui peut voir votre vote',
    points: [
      'Votre bulletin ne porte aucun nom. Il est scellé sur cet appareil, et mélangé aux autres avant que les appareils des membres les comptent ensemble.',
      'Si peu de personnes votent, ou toutes de la même façon, le résultat montre leur choix.',
      'La présidence a créé votre lien. Qui garde les liens pourrait siéger et voter à votre place, ou connaître votre choix en votant avec les autres liens. Cette page vous dit si un autre appareil a votre siège.',
      'Gardez votre lien pour vous. Tout le monde voit quels numéros de membre sont présents.',
    ],
  },
  door: {
    title: 'Signalez votre présence',
    text: 'Faites-le sur l’appareil avec lequel vous voterez, et gardez cette page ouverte. D’ici là, vous ne comptez pas parmi les présents.',
    enter: 'Signaler ma présence',
  },
  another: {
    title: 'Cet appareil est déjà présent avec un autre lien',
    text: 'Si vous utilisez aussi ce lien, le lien public de la réunion mènera désormais ici. L’autre membre ne garde son siège que si sa propre page reste ouverte.',
    back: 'Revenir à l’autre lien',
  },
  checkingIn: {
    title: 'Enregistrement de votre présence',
    text: 'La présidence est prévenue de votre arrivée…',
    slow: 'Les relais n’ont pas encore confirmé. Cette page réessaie. Si rien ne change, vérifiez votre connexion et prévenez la présidence.',
    refused: 'Votre présence n’a pas pu être enregistrée',
    advice: 'Prévenez la présidence. Cette page réessaie.',
  },
  present: {
    title: 'Votre présence est enregistrée',
    text: 'La présidence attribuera les sièges quand tout le monde sera là.',
    count: (present, least) =>
      `${plural(present, 'membre présent', 'membres présents')}.${present < least ? ` Il en faut au moins ${least}.` : ''}`,
  },
  late: {
    title: 'Vous attendez un siège',
    text: 'Les sièges ont été attribués sans vous. Vous voterez après la prochaine attribution, et la présidence voit que vous attendez. D’ici là, vous pouvez suivre.',
  },
  seatElsewhere: {
    title: 'Votre siège est sur un autre appareil',
    text: 'Votez sur celui-là. Pour voter ici, fermez l’autre page et demandez à la présidence de réattribuer les sièges. Si ce n’était pas vous, prévenez-la tout de suite : quelqu’un d’autre a votre lien.',
  },
  elsewhere: {
    title: 'Votre présence est enregistrée sur un autre appareil',
    text: 'Un seul appareil peut avoir votre siège. Si l’autre n’est pas à vous, quelqu’un a votre lien : prévenez la présidence.',
    enter: 'Utiliser plutôt cet appareil',
    spent:
      'Ce lien a trop souvent changé d’appareil. Fermez l’autre page, et demandez à la présidence de faire l’appel.',
  },
  displaced: {
    title: 'Cette réunion est ouverte dans un autre onglet',
    text: 'Votre siège y est passé. Votez là-bas, ou ramenez-le ici.',
    resume: 'Utiliser cet onglet',
  },
  damaged: {
    title: 'Cette page ne peut pas garder votre siège',
    text: 'Tant que cette page est arrêtée, votre choix n’est pas déposé. Rechargez la page. Sinon, ouvrez votre lien dans un autre navigateur, et demandez à la présidence de réattribuer les sièges.',
  },
  outsider: {
    title: 'Ce lien n’est pas sur la liste de la réunion',
    text: 'Vérifiez que vous l’avez copié en entier, ou demandez le vôtre à la présidence.',
  },
  ended: 'Vous pouvez fermer cette page.',
  seating: { title: 'Vous prenez votre siège' },
  seated: { title: 'Vous avez un siège', text: 'La prochaine motion paraîtra ici toute seule.' },
  called: 'La présidence fait l’appel, et cette page répond pour vous.',
  voting: {
    amends: 'Il modifie :',
    none: 'Rien n’est encore choisi',
    blank: 'Sans choix, un bulletin blanc est déposé pour vous. Gardez cette page ouverte.',
    saving: 'Enregistrement de votre choix…',
    saved: 'Votre choix est conservé',
    change:
      'Il sera déposé à la fin du temps, et vous pouvez le changer d’ici là. Gardez cette page ouverte.',
    refused: 'Ce changement n’a pas été conservé, le choix précédent reste',
    tooLate: 'Votre dernier changement est arrivé après la clôture, il ne compte pas.',
    regardless: (item) =>
      `Ce texte a déjà été mis aux voix, au point ${item}. Si vous êtes arrivé ou si d’autres sont partis depuis, comparer les deux résultats pourrait révéler votre vote ou le leur.`,
  },
  confirming: {
    ask: {
      label: 'Confirmer mon vote maintenant',
      question: 'Rendre votre vote définitif ?',
      yes: 'Confirmer',
      text: 'Vous ne pourrez plus le changer, et il comptera même si votre téléphone se verrouille. Sinon, votre choix sera déposé à la fin du temps.',
    },
    failed: 'Votre vote n’a pas été confirmé',
    sending: {
      title: 'Dépôt de votre vote…',
      text: 'Il est scellé et ne peut plus changer. Gardez cette page ouverte jusqu’à son dépôt.',
    },
    held: {
      title: 'Votre vote est déposé',
      text: 'Il compte même si votre téléphone se verrouille. Gardez si possible cette page ouverte : le dépouillement demande plus de deux tiers des appareils.',
    },
  },
  counting: {
    title: 'Dépouillement',
    steps: [
      'Mélanger tous les bulletins',
      'S’accorder sur les bulletins',
      'Les ouvrir et les compter',
      'Signer le résultat',
    ],
    again: (route) =>
      `Les bulletins ne sont pas passés, tous les sièges essaient un autre trajet (essai ${route}).`,
    failed: {
      title: 'Les bulletins ne sont pas passés',
      text: 'Tous les trajets par les relais ont échoué, ou trop peu de sièges ont envoyé un bulletin. La présidence peut reproposer la motion, ou réattribuer les sièges.',
    },
  },
  next: 'Gardez cette page ouverte. Le point suivant paraîtra ici tout seul.',
  drawing: 'Tirage au sort',
  drawn: 'Le tirage est fait',
  noResult: 'Il n’y a pas encore de résultat',
  withdrawn: 'La motion a été retirée',
  counted: {
    title: 'Votre bulletin a été compté',
    text: 'Cet appareil l’a trouvé parmi ceux sur lesquels les sièges se sont accordés.',
    blank: 'Votre bulletin blanc a été compté',
  },
  leftOut: {
    title: 'Votre bulletin manque',
    text: 'Il n’a pas atteint les autres sièges à temps, et n’est pas dans ce résultat. Cela arrive si l’écran se verrouille ou si la connexion tombe. Prévenez la présidence.',
  },
  unopened: { title: 'Les votes n’ont pas été ouverts', text: 'Aucun vote n’a été compté sur ce point.' },
  traced: {
    title: 'Quelqu’un a voté deux fois',
    text: (members) =>
      `Cet appareil a vu deux bulletins différents de : ${listOf(members)}. Un siège ne compte jamais plus d’une fois. Prévenez la présidence.`,
  },
  links: {
    summary: (direct, relayed, others) =>
      `Connexion à ${direct + relayed} des ${others} autres sièges : ${direct} en direct, ${relayed} par un relais.`,
    lost: {
      title: 'Trop peu de sièges sont connectés',
      text: (reached, needed) =>
        `Il faut ${needed} sièges, et cet appareil en compte ${reached}, avec le vôtre. Vérifiez votre connexion. Si des membres sont partis, demandez à la présidence de réattribuer les sièges.`,
    },
  },
  leave: {
    summary: 'Le secret de votre vote',
    label: 'Oublier mon lien sur cet appareil',
    question: 'Partir et oublier votre lien ?',
    text: 'Cet appareil ne fera que suivre, et votre siège manquera tant que vous n’aurez pas rouvert votre lien ici.',
    yes: 'Partir',
  },
  details: {
    note: 'Les bulletins portent une signature en anneau et sont chiffrés avec une clé partagée par les sièges. Ils traversent en un lot une cascade de relais. Un relais ne peut pas lire une connexion qu’il transporte.',
    code: 'Empreinte de votre bulletin scellé',
    carrier: 'Cascade qui a porté le lot',
    kinds: { direct: 'en direct (WebRTC)', circuit: 'par un relais', none: 'non connecté' },
  },
};
