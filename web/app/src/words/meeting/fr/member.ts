import { figure, listOf, plural } from '../../../ui/format.ts';
import type { Messages } from '../load.ts';

export const memberWords: Messages['memberWords'] = {
  keepOpen: 'Gardez cette page ouverte et l’écran allumé. Votre appareil aide à dépouiller.',
  you: (member) => `Vous êtes le membre ${member + 1}.`,
  privacy: {
    title: 'Qui peut voir votre vote',
    points: [
      'Votre bulletin ne porte aucun nom. Il est scellé sur cet appareil, et mélangé à tous les autres avant le dépouillement.',
      'Si peu de personnes votent, ou toutes de la même façon, le résultat montre leur choix.',
      'Qui a votre lien pourrait se signaler présent et voter à votre place. Cette page vous dit si un autre appareil l’a fait.',
      'Tout le monde voit quels numéros de membre sont présents. Seule la présidence a les noms.',
    ],
  },
  early: {
    title: 'La séance n’est pas encore ouverte',
    text: 'Vous pourrez signaler votre présence ici dès que la présidence l’aura ouverte.',
  },
  door: {
    title: 'Signalez votre présence',
    text: 'Faites-le sur l’appareil avec lequel vous voterez. D’ici là, vous ne comptez pas parmi les présents.',
    enter: 'Signaler ma présence',
  },
  markedIn: {
    title: 'La présidence a noté votre présence',
    text: 'Pour voter avec cet appareil, signalez-y aussi votre présence.',
  },
  markedOut: {
    title: 'La présidence a noté votre départ',
    text: 'Si vous êtes encore là, signalez à nouveau votre présence.',
  },
  another: {
    title: 'Cet appareil est déjà présent avec un autre lien',
    text: 'Si vous utilisez aussi ce lien, le lien public de la réunion mènera désormais ici. L’autre membre ne peut voter que si sa propre page reste ouverte.',
    back: 'Revenir à l’autre lien',
  },
  checkingIn: {
    title: 'Enregistrement de votre présence',
    text: 'Envoi à la présidence…',
    slow: 'Les relais n’ont pas encore confirmé. Cette page réessaie. Si rien ne change, vérifiez votre connexion et prévenez la présidence.',
    refused: 'Votre présence n’a pas pu être enregistrée',
    unconfirmed: 'Ce n’est pas confirmé',
    advice: 'Prévenez la présidence. Cette page réessaie.',
  },
  present: {
    title: 'Votre présence est enregistrée',
    text: 'Chaque point paraîtra ici tout seul.',
    late: 'Ce vote a été ouvert avant que vous ne signaliez votre présence sur cet appareil. Vous pourrez voter dès le point suivant.',
  },
  proxies: {
    held: (names) => `Vous votez aussi pour le compte de : ${listOf(names)}.`,
    weighed: (name, weight) => `${name} (poids ${figure(weight)})`,
    given: (name) => `${name} détient votre pouvoir pour cette réunion.`,
    ends: 'Ce pouvoir prend fin si vous signalez votre présence. Si vous ne l’avez pas donné, prévenez la présidence.',
    adding: 'Cette page prépare votre nouveau pouvoir. Gardez-la ouverte.',
  },
  going: {
    label: 'Quitter la réunion',
    question: 'Quitter la réunion ?',
    text: 'Vous ne compterez plus parmi les présents, et ceux qui vous ont donné pouvoir ne seront plus représentés. Vous pourrez signaler à nouveau votre présence.',
    yes: 'Quitter',
  },
  late: {
    title: 'Vous ne pouvez pas encore voter',
    text: 'Les appareils des autres ont été connectés sans le vôtre. La présidence voit que vous attendez, et peut les reconnecter. D’ici là, vous pouvez suivre.',
  },
  seatElsewhere: {
    title: 'Vous votez sur un autre appareil',
    text: 'Votre lien a servi sur un autre appareil ou navigateur : votez sur celui-là. Pour voter ici, fermez l’autre page et demandez à la présidence de reconnecter les appareils. Si ce n’était pas vous, prévenez-la tout de suite : quelqu’un d’autre a votre lien.',
  },
  elsewhere: {
    title: 'Votre présence est enregistrée sur un autre appareil',
    text: 'Vous ne pouvez voter qu’avec un seul appareil. Si l’autre n’est pas à vous, quelqu’un a votre lien : prévenez la présidence.',
    enter: 'Utiliser plutôt cet appareil',
    spent:
      'Ce lien a trop souvent changé d’appareil. Fermez l’autre page, et demandez à la présidence de faire l’appel.',
  },
  displaced: {
    title: 'Cette réunion est ouverte dans un autre onglet',
    text: 'Celui-ci s’est arrêté. Votez dans l’autre, ou continuez ici.',
    resume: 'Utiliser cet onglet',
  },
  damaged: {
    title: 'Cette page s’est arrêtée',
    text: 'Tant qu’elle est arrêtée, votre choix n’est pas déposé. Rechargez-la maintenant. Si cela échoue, ouvrez votre lien dans un autre navigateur, et prévenez la présidence.',
  },
  outsider: {
    title: 'Ce lien n’est pas sur la liste de la réunion',
    text: 'Si vous avez reçu un lien plus récent, utilisez-le. Si celui-ci est nouveau, attendez un instant, puis adressez-vous à la présidence.',
  },
  ended: 'Vous pouvez fermer cette page.',
  connecting: 'Connexion de votre appareil',
  ready: { title: 'Votre appareil est prêt', text: 'La prochaine motion paraîtra ici toute seule.' },
  called: 'La présidence fait l’appel, et cette page répond pour vous.',
  repeated: (item) =>
    `Ce texte a déjà été mis aux voix, au point ${item}. Si vous êtes arrivé ou si d’autres sont partis depuis, comparer les deux résultats pourrait révéler votre vote ou le leur.`,
  voting: {
    none: 'Rien n’est encore choisi',
    blank: 'Sans choix, un bulletin blanc est déposé pour vous. Gardez cette page ouverte.',
    saving: 'Enregistrement de votre choix…',
    saved: 'Votre choix est conservé',
    change:
      'Il sera déposé à la fin du temps, et vous pouvez le changer d’ici là. Gardez cette page ouverte.',
    refused: 'Ce changement n’a pas été conservé, le choix précédent reste',
    tooLate: 'Votre dernier changement est arrivé après la clôture, il ne compte pas.',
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
      'Les compter',
      'Confirmer le résultat',
    ],
    again: (route) =>
      `Les bulletins ne sont pas passés, tous les appareils essaient un autre trajet (essai ${route}).`,
    failed: {
      title: 'Les bulletins ne sont pas passés',
      text: 'Tous les trajets par les relais ont échoué, ou trop peu d’appareils ont envoyé un bulletin. La présidence peut reproposer la motion.',
    },
  },
  next: 'Gardez cette page ouverte. Le point suivant paraîtra ici tout seul.',
  drawing: 'Tirage au sort',
  drawn: 'Le tirage est fait',
  noResult: 'Il n’y a pas encore de résultat',
  withdrawn: 'La motion a été retirée',
  counted: {
    title: 'Votre bulletin a été compté',
    text: 'Cet appareil l’a trouvé parmi ceux sur lesquels les appareils des membres se sont accordés.',
    blank: 'Votre bulletin blanc a été compté',
  },
  leftOut: {
    title: 'Votre bulletin manque',
    text: 'Il n’a pas atteint les autres appareils à temps, et n’est pas dans ce résultat. Cela arrive si l’écran se verrouille ou si la connexion tombe. Prévenez la présidence.',
  },
  unopened: { title: 'Les votes n’ont pas été ouverts', text: 'Aucun vote n’a été compté sur ce point.' },
  traced: {
    title: 'Quelqu’un a voté deux fois',
    text: (members) =>
      `Cet appareil a vu deux bulletins différents de : ${listOf(members)}. Personne ne compte plus d’une fois. Prévenez la présidence.`,
  },
  links: {
    summary: (direct, relayed, others) =>
      `Connexion à ${direct + relayed} sur ${plural(others, 'autre appareil', 'autres appareils')} : ${direct} en direct, ${relayed} par un relais.`,
    lost: {
      title: 'Trop peu d’appareils sont connectés',
      text: (reached, needed) =>
        `Un dépouillement demande ${needed} appareils, et celui-ci en atteint ${reached}, lui compris. Vérifiez votre connexion. Si des membres sont partis, la présidence peut reproposer la motion.`,
    },
  },
  leave: {
    summary: 'Le secret de votre vote',
    label: 'Oublier mon lien sur cet appareil',
    question: 'Partir et oublier votre lien ?',
    text: 'Cet appareil ne fera que suivre, et vous ne pourrez pas voter tant que vous n’aurez pas rouvert votre lien ici.',
    yes: 'Partir',
  },
  details: {
    note: 'Les bulletins portent une signature en anneau et sont chiffrés avec une clé partagée par les appareils. Ils traversent en un lot une cascade de relais. Un relais ne peut pas lire une connexion qu’il transporte.',
    code: 'Empreinte de votre bulletin scellé',
    carrier: 'Cascade qui a porté le lot',
    kinds: { direct: 'en direct (WebRTC)', circuit: 'par un relais', none: 'non connecté' },
  },
};
