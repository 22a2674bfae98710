import { figure, plural } from '../../../ui/format.ts';
import type { Messages } from '../load.ts';

export const linkWords: Messages['linkWords'] = {
  kinds: {
    poll: {
      warning:
        'Envoyez chaque lien en privé, à une seule personne. Qui garde les liens peut voir qui a voté, et voter à sa place. En votant avec les autres liens, il pourrait connaître le vote de quelqu’un. Supprimez vos copies après l’envoi, et pensez que votre dossier « Envoyés » garde chaque lien.',
      afterDeleting:
        'Les liens envoyés fonctionnent toujours. Vous ne pourrez plus en renvoyer, ni ajouter, remplacer ou retirer un inscrit. Vous pourrez encore clore le scrutin et voir son résultat. Les copies dans les sauvegardes, les fichiers téléchargés et votre dossier « Envoyés » restent tant que vous ne les supprimez pas.',
      deleted: 'Les liens et les noms ont été supprimés de ce navigateur.',
    },
    register: {
      warning:
        'Remettez chaque lien en privé, à une seule personne. Il sert à tous les scrutins et réunions de vos membres. Si vous avez créé les clés, qui garde les liens peut voir qui a voté, et voter à sa place. En votant avec les autres liens, il pourrait connaître le vote de quelqu’un. Votre dossier « Envoyés » garde chaque lien que vous envoyez.',
      afterDeleting: '',
      deleted: 'Ce navigateur n’a pas les membres. Restaurez une sauvegarde.',
    },
    meeting: {
      warning:
        'Remettez chaque lien en privé, à une seule personne, et ne projetez pas cette liste. Il vaut pour toute la réunion. Qui garde les liens peut se signaler présent et voter à la place d’un autre, et pourrait connaître le vote d’un membre en se signalant présent avec les autres liens. Votre dossier « Envoyés » garde chaque lien que vous envoyez.',
      afterDeleting:
        'Les liens envoyés fonctionnent toujours. Vous ne pourrez plus en renvoyer, ni tenir une autre réunion avec cette liste. Vous pourrez encore présider celle-ci, et les noms restent. Les copies dans les sauvegardes, les fichiers téléchargés et votre dossier « Envoyés » restent tant que vous ne les supprimez pas.',
      deleted: 'Les liens ont été supprimés de ce navigateur.',
    },
  },
  people: {
    voters: {
      name: 'Les inscrits',
      inline: (number) => `l’inscrit ${number}`,
      search: (isMailed) => `Chercher un inscrit par nom${isMailed ? ', adresse' : ''} ou numéro`,
      none: 'Aucun inscrit ne correspond.',
      file: 'liens-inscrits',
    },
    members: {
      name: 'Les membres',
      inline: (number) => `le membre ${number}`,
      search: (isMailed) => `Chercher un membre par nom${isMailed ? ', adresse' : ''} ou numéro`,
      none: 'Aucun membre ne correspond.',
      file: 'liens-membres',
    },
  },
  own: {
    backup: {
      summary: 'Faites une sauvegarde avant d’envoyer les liens',
      text: 'Ils n’existent que dans ce navigateur. Sans eux, vous ne pourrez en renvoyer aucun.',
    },
    warning: 'Chaque lien est la voix d’une personne',
    copy: 'Copier tous les liens',
    download: 'Télécharger en CSV',
    print: 'Imprimer les codes QR',
    printRest: 'Imprimer pour ceux qui n’ont pas d’adresse',
    merge: (command) => [
      'Pour envoyer les liens, utilisez le fichier CSV dans le publipostage de votre messagerie, ou avec ',
      command,
      '. Renvoyer son lien à quelqu’un ne lui donne jamais une seconde voix.',
    ],
    delete: {
      label: 'Supprimer les liens de ce navigateur',
      question: 'Supprimer les liens ?',
      yes: 'Supprimer les liens',
    },
  },
  mailed: {
    noLinks:
      'Vous ne détenez aucun des liens envoyés. Vous ne pouvez donc ni voter avec, ni regarder qui a voté.',
    erased: 'Le service d’envoi efface ses liens et ses adresses une fois le vote terminé.',
    backup: {
      summary: 'Faites une sauvegarde de cette liste',
      text: (isRegister) =>
        `Seul ce navigateur sait à qui est chaque lien. Sans cela, les liens envoyés votent toujours, mais vous ne pouvez plus en envoyer, en ajouter, en remplacer ni en retirer${isRegister ? ', ni tenir un autre scrutin' : ''}.`,
    },
    cards: {
      title: (count) => `${plural(count, 'personne a', 'personnes ont')} besoin d’une carte de votre part`,
      text: 'Vous avez créé les liens de ceux qui n’ont pas d’adresse, et leurs pages le disent. Qui garde un tel lien peut voter avec et voir s’il a servi. Remettez donc chaque carte en privé.',
      print: (count) => `Imprimer ${plural(count, 'carte')}`,
    },
    delete: {
      label: 'Supprimer la liste de ce navigateur',
      question: 'Supprimer la liste ?',
      yes: 'Supprimer la liste',
      text: 'Ses noms, adresses et cartes disparaissent. Le résultat reste. Les copies dans les sauvegardes restent tant que vous ne les supprimez pas.',
    },
  },
  pages: {
    show: 'Afficher',
    all: 'Tout le monde',
    card: 'Ceux qui ont une carte',
    failed: 'La liste ne peut pas être affichée',
    loading: 'Chargement de la liste…',
    previous: 'Précédents',
    next: 'Suivants',
    range: (first, last, all) => `${figure(first)} à ${figure(last)} sur ${figure(all)}`,
  },
  row: {
    linkFor: (name) => `Lien pour ${name}`,
    copy: 'Copier',
    copyNamed: (name) => `Copier : ${name}`,
    card: 'Reçoit une carte de votre part',
    print: 'Imprimer la carte',
    printNamed: (name) => `Imprimer la carte : ${name}`,
    notPrinted: 'La carte n’a pas été imprimée',
    resend: 'Renvoyer',
    resendNamed: (name) => `Renvoyer à ${name}`,
    resent: 'Renvoyé',
    notResent: 'Il n’a pas été renvoyé',
    qr: {
      show: 'QR',
      name: (owner) => `Code QR pour ${owner}`,
      text: 'Ne le montrez qu’à cette personne. Qui le scanne peut voter à sa place.',
      close: 'Terminé',
    },
    public: 'Lien public',
    project: 'Ouvrir la vue pour le projecteur',
  },
  printing: {
    language: 'Langue des cartes',
    tooMany: (most) =>
      `On imprime ici ${figure(most)} codes au plus. Utilisez le fichier CSV dans un publipostage.`,
    noFingerprint:
      'Chaque carte porte l’empreinte du scrutin, et les relais ne l’ont pas encore donnée. Réessayez.',
    notLoaded: 'La langue des cartes n’a pas pu être chargée. Rechargez la page, puis réessayez.',
  },
};
