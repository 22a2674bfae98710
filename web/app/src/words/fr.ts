/** The French message file. It is machine-made from en.ts, and no native speaker has checked it. */
import { figure, listOf, moment, percent, plural } from '../ui/format.ts';
import { agendaWords } from './agenda.ts';
import type { Messages } from './load.ts';

const ballots = (count: number): string => plural(count, 'bulletin');
const seats = (count: number): string => plural(count, 'siège');

const noAnswer = {
  title: 'Les relais ne répondent pas correctement',
  text: 'Les relais, les serveurs des votes, des réunions et des tirages, sont occupés, ou leur réponse a échoué aux vérifications de cette page.',
};

const origin = {
  label: 'Votre lien de vote ou le lien des résultats',
  hint: 'Il reste sur cet appareil.',
  compare: 'Comparer',
  invalid: 'Ce lien ne peut pas être comparé',
  network: 'Identifiant du réseau',
  poll: 'Identifiant du scrutin',
  organiser: 'Identifiant de l’organisateur',
  same: (name: string): string => `${name}, le même que dans votre lien`,
  inRecord: (name: string): string => `${name} dans le dossier`,
  inLink: (name: string): string => `${name} dans votre lien`,
};

const messages: Messages = {
  commonWords: {
    language: 'Langue',
    provenance: 'Cette page est traduite automatiquement.',
    cancel: 'Annuler',
    steps: { done: 'fait', now: 'en cours', later: 'à venir' },
  },
  voterWords: {
    welcome: {
      context: 'Invitation à voter',
      summary: (questions, closesAt) =>
        `${plural(questions, 'question')}. Le vote se termine le ${moment(closesAt)}.`,
      quorum: (count) => `Le résultat ne vaut qu’à partir de ${plural(count, 'votant')}.`,
      start: 'Commencer',
    },
    privacy: {
      title: 'Qui peut voir votre vote',
      secrecy:
        'Personne ne peut voir votre choix, sauf si au moins un tiers des relais (les serveurs de ce scrutin) trichent ensemble, ou si le résultat le révèle.',
      promise: {
        issued:
          'L’organisateur a créé votre lien, et pourrait donc savoir si vous avez voté, ou voter à votre place.',
        made: 'Cet appareil a créé votre clé, donc l’organisateur ne peut pas voter avec, et ne voit que le nombre de votants.',
        moved:
          'Si vous avez créé cette clé vous-même, personne d’autre ne peut voter avec ; si quelqu’un vous l’a envoyée, cette personne le peut.',
      },
      few: (size: number): string =>
        `Vous votez dans un groupe de seulement ${figure(size)}, donc la participation et le résultat peuvent vous trahir.`,
      more: 'En savoir plus sur le secret du vote',
      points: [
        'Votre bulletin ne porte aucun nom, et il est scellé avant de quitter cet appareil. Après la clôture, les relais mélangent tous les bulletins avant de les ouvrir.',
        'Si très peu de personnes votent, ou toutes de la même façon, le résultat montre leur choix.',
        'Gardez votre lien pour vous, et votez sur un seul appareil. Voter deux fois révèle à qui est le lien.',
      ],
    },
    question: {
      position: (number, of) => `Question ${number} sur ${of}`,
      yesNo: ['Oui', 'Non', 'Abstention'],
      chooseOne: 'Choisissez une réponse.',
      chooseUpTo: (max) => `Choisissez-en ${max} au plus.`,
      chosen: (count, max) =>
        `${count} sur ${max}.${count === max ? ' Décochez une case pour en choisir une autre.' : ''}`,
      seats: (count) => (count > 1 ? ` Il y a ${count} places à pourvoir.` : ''),
      shuffled: ' Chacun voit les options dans un ordre aléatoire.',
      about: (name) => `À propos de ${name}`,
      clear: 'Effacer ma réponse',
      back: 'Retour',
      next: 'Suivant',
      review: 'Vérifier',
    },
    ranking: {
      how: 'Choisissez dans l’ordre, en commençant par votre préférence. Classez-en autant que vous voulez.',
      unrankedMeans: {
        irv: 'Les choix suivants ne nuisent jamais aux premiers.',
        stv: 'Les choix suivants ne nuisent jamais aux premiers.',
        schulze: 'Les options omises se partagent la dernière place.',
        schulzeSkipUnranked: 'Omettre une option signifie que vous n’avez pas d’avis sur elle.',
      },
      ranked: 'Votre classement',
      empty: 'Rien n’est encore classé.',
      unranked: 'Non classé',
      add: (name) => `Classer ${name}`,
      up: (name) => `Monter ${name}`,
      down: (name) => `Descendre ${name}`,
      remove: (name) => `Retirer ${name}`,
      equal: 'À égalité avec l’option au-dessus',
      equalNamed: (name) => `${name} : à égalité avec l’option au-dessus`,
      placed: (name, rank) =>
        rank ? `${name} est au rang ${rank}.` : `${name} n’est pas dans le classement.`,
    },
    text: {
      label: 'Votre réponse',
      warning:
        'Votre texte sera publié avec le résultat. Son contenu ou son style pourraient vous identifier.',
      room: (left) =>
        left < 0
          ? `Environ ${plural(-left, 'caractère')} de trop.`
          : `Il reste environ ${plural(left, 'caractère')}.`,
      refused: 'Cette réponse n’est pas possible',
    },
    review: {
      title: 'Vérifiez vos réponses',
      notCast: 'Vous n’avez pas encore voté.',
      blanks: (count, of) =>
        count === of
          ? 'Votre bulletin est blanc. Vous pouvez quand même le déposer.'
          : `Vous avez laissé ${plural(count, 'question')} sans réponse. Vous pouvez quand même voter.`,
      blank: 'Sans réponse',
      unranked: (count) => plural(count, 'option non classée', 'options non classées'),
      change: 'Modifier',
      changeNamed: (number) => `Modifier la réponse à la question ${number}`,
      final: 'Une fois déposé, votre vote ne peut plus changer. Déposez-le sur cet appareil seulement.',
      cast: 'Déposer mon vote',
      refused: 'Votre vote n’a pas été déposé',
    },
    sending: {
      title: 'Envoi de votre vote',
      notYet: 'Il n’est pas encore enregistré. Gardez cette page ouverte.',
      steps: ['Préparer votre bulletin', 'L’envoyer anonymement', 'Vérifier qu’il est enregistré'],
      usual: 'Cela prend en général moins d’une minute.',
      again: (attempts) =>
        `C’est plus long que d’habitude, votre bulletin a donc été envoyé ${figure(attempts)} fois. Il ne compte qu’une fois.`,
      saved:
        'Votre bulletin est conservé dans ce navigateur. Si vous devez partir, rouvrez votre lien ici avant la clôture. Ne votez pas sur un autre appareil.',
      fewRelays: (relays) =>
        `L’envoi anonyme demande trois relais, et cette page ${relays ? `en atteint ${relays}` : 'n’en atteint aucun'}. Elle enverra votre bulletin dès que possible.`,
      closing: 'Le vote vient de se terminer. Cette page vérifie si votre bulletin est arrivé à temps.',
    },
    recorded: {
      title: 'Votre vote est enregistré',
      text: 'Cette page a trouvé votre bulletin dans le dossier du scrutin et l’a vérifié. Il compte une fois et ne peut plus changer.',
      earlier:
        'Il a été déposé plus tôt dans ce navigateur, ou dans un autre onglet. Les réponses choisies ensuite ne comptent pas.',
      stay: 'Le résultat paraîtra ici après la clôture. Vous pouvez partir et rouvrir votre lien plus tard. Rester un peu aide à cacher quel bulletin est le vôtre.',
    },
    traced: {
      title: 'Ce lien a servi à voter deux fois',
      text: 'Seul le premier vote compte. L’organisateur peut voir à qui est le lien, mais pas le choix. Si ce n’était pas vous, prévenez l’organisateur : quelqu’un d’autre a votre lien.',
    },
    elsewhere: {
      title: 'Ce lien a déjà voté',
      text: 'Le dossier contient un bulletin de votre lien qui ne vient pas de ce navigateur. Il compte, et aucun autre ne le peut.',
      ifYou:
        'Si vous avez voté sur un autre appareil ou navigateur, ou effacé depuis les données de celui-ci, tout va bien.',
      ifNot: 'Sinon, quelqu’un a utilisé votre lien. Prévenez l’organisateur.',
    },
    scheduled: {
      title: 'Le vote n’est pas encore ouvert',
      text: (opensAt) => `Il ouvre le ${moment(opensAt)}. Revenez alors, ou laissez cette page ouverte.`,
    },
    outsider: {
      title: 'Ce lien ne peut pas voter dans ce scrutin',
      text: 'Il n’est pas sur la liste électorale. Vérifiez que vous l’avez copié en entier, ou demandez le vôtre à l’organisateur.',
    },
    late: {
      title: 'Le vote est clos',
      text: 'Il est trop tard pour voter. Aucun vote de ce lien n’est enregistré.',
    },
    cancelled: {
      title: 'Ce scrutin a été annulé',
      text: 'L’organisateur l’a annulé. Aucun bulletin n’est ouvert ni compté.',
    },
    missed: {
      title: 'Votre vote n’a pas été compté',
      text: 'Le vote a été clos avant l’enregistrement de votre bulletin.',
    },
    details: {
      receipt: 'Détails du reçu',
      poll: 'Détails techniques',
      note: 'Le code retrouve votre bulletin dans le dossier. Il montre que vous avez voté, mais pas comment.',
      code: 'Code du reçu',
      position: 'Position dans la liste de l’anneau',
      ring: 'Anneau',
      height: 'Vérifié au bloc',
      ringSize: 'Taille de l’anneau (les votants qui vous cachent)',
      pollId: 'Identifiant du scrutin',
      network: 'Identifiant du réseau',
    },
  },
  resultWords: {
    turnout: {
      label: 'Participation',
      voted: (voted, voters) =>
        `${plural(voted, 'votant')} sur ${figure(voters)} (${percent(voted, voters)})`,
      stage: ({ stage, opensAt, closesAt }) =>
        ({
          scheduled: `Le vote ouvre le ${moment(opensAt)} et se termine le ${moment(closesAt)}.`,
          open: `Le vote est ouvert jusqu’au ${moment(closesAt)}.`,
          closing: 'Le vote est terminé. Les relais recueillent les derniers bulletins envoyés à temps…',
          counting: 'Le vote est clos, et les relais dépouillent. Le résultat paraîtra ici tout seul.',
          closed: `Le vote a été clos le ${moment(closesAt)}.`,
          cancelled: `L’organisateur a annulé ce scrutin le ${moment(closesAt)}. Il n’y aura pas de résultat.`,
        })[stage],
      extended: ({ time, from, to }) =>
        `Le ${moment(time)}, l’organisateur a reporté la clôture du ${moment(from)} au ${moment(to)}.`,
      traced: (count) =>
        `${plural(count, 'personne a', 'personnes ont')} voté deux fois. Seul le premier bulletin de chacune compte.`,
    },
    observer: {
      context: 'Participation et résultat',
      later: 'Le résultat paraîtra ici après le dépouillement.',
    },
    tally: {
      steps: ['Mélanger les bulletins', 'Les ouvrir', 'Publier le résultat'],
      relays: (done, needed) => `${done} relais sur ${needed}`,
      how: 'Comment se fait le dépouillement',
      explained: (needed) =>
        `${needed} relais rechiffrent et mélangent tour à tour les bulletins, si bien qu’aucun ne peut en suivre un. Puis ${needed} relais les déchiffrent ensemble, car aucun n’a la clé entière. Chaque étape a une preuve que vous pourrez vérifier.`,
    },
    exposed: {
      title: 'Si peu de votes révèlent les choix',
      few: (count) =>
        count === 1
          ? 'Avec un seul bulletin, le résultat est ce bulletin. Qui sait qui a voté sait comment.'
          : `Avec seulement ${count} bulletins, qui sait qui a voté peut deviner comment.`,
      unanimous: (options) =>
        `Tous ceux qui ont répondu ont choisi ${listOf(options)}. Qui sait qui a répondu connaît donc leur choix.`,
    },
    title: 'Résultat',
    counting: 'Téléchargement des bulletins ouverts et décompte sur cet appareil…',
    failed: 'Les bulletins n’ont pas pu être comptés',
    noBallots: 'Personne n’a voté, il n’y a donc rien à compter.',
    counted: (count, spoiled) =>
      `Cet appareil a compté ${ballots(count)}. ${spoiled ? `Nuls : ${figure(spoiled)}. Ils ne comptent pour aucune question.` : 'Aucun n’était nul.'}`,
    methods: {
      plurality: 'Majorité relative',
      approval: 'Vote par approbation',
      irv: 'Vote alternatif',
      stv: 'Vote unique transférable (règles écossaises)',
      schulze: 'Méthode de Schulze, options omises en dernier',
      schulzeSkipUnranked: 'Méthode de Schulze, options omises sans avis',
    },
    rule: ({ needs, share: [part, whole], abstentions }) =>
      `Pour l’emporter, le oui doit obtenir ${needs === 'atLeast' ? 'au moins' : 'plus de'} ${part}/${whole} ${abstentions === 'ignored' ? 'des oui et des non. Les abstentions ne comptent pour aucun camp.' : 'de tous les bulletins. Les abstentions et les blancs comptent contre.'}`,
    passed: 'Adopté',
    rejected: 'Non adopté',
    margin: ({ yes, of, needed }) =>
      `${figure(yes)} oui sur ${figure(of)}, et il en fallait ${figure(needed)}.`,
    quorum: {
      reached: (needed) => `Le quorum de ${ballots(needed)} est atteint.`,
      title: 'Trop peu de votants : rien n’est décidé',
      missed: (needed) => `Le quorum était de ${ballots(needed)}.`,
    },
    keep: {
      title: 'Conserver le résultat',
      print: 'Imprimer pour le procès-verbal',
      download: (format) => `Télécharger en ${format}`,
      blt: (question) => `Télécharger en BLT, question ${question}`,
      failed: 'Le résultat n’a pas été enregistré',
      verified:
        'L’appareil qui a produit cette feuille a vérifié le dossier du scrutin, qui a passé toutes les vérifications. Chacun peut le vérifier à nouveau.',
      unverified:
        'L’appareil qui a produit cette feuille a compté les bulletins ouverts par les relais, sans vérifier le dossier du scrutin.',
      signature: 'Signé pour le procès-verbal',
    },
    yesNoMethod: 'Les abstentions ne comptent pour aucun camp',
    summary: (method, count, blank) =>
      `${method}${count > 1 ? `, ${count} places` : ''}. Blancs : ${figure(blank)}.`,
    winners: (names) => `${names.length > 1 ? 'L’emportent' : 'L’emporte'} : ${listOf(names)}`,
    decided: (name) => `La réponse est ${name}`,
    level: 'Le oui et le non sont à égalité',
    noWinner: 'Personne ne l’emporte',
    unfilled: (count) => `${plural(count, 'place reste vacante', 'places restent vacantes')}, faute de voix.`,
    winner: 'L’emporte',
    option: 'Option',
    totals: {
      chart: 'Voix',
      table: 'Tableau des voix',
      votes: 'Voix',
      share: 'Part',
      shareNote: 'Les parts portent sur les bulletins qui répondent à cette question.',
    },
    stages: {
      pick: 'Tour affiché dans le graphique',
      chart: (stage) => `Voix au tour ${stage}`,
      table: 'Tours du décompte',
      stage: (stage) => `Tour ${stage}`,
      firstPreferences: 'Premiers choix',
      exclude: (name) => `Élimination de ${name}`,
      surplus: (name) => `Excédent de ${name}`,
      quota: (quota) =>
        `Le quota, le nombre de voix qui fait élire, est de ${figure(quota)}. La ligne le marque.`,
      elected: 'Élu',
      excluded: 'Éliminé',
      nonTransferable: 'Non transférables',
    },
    schulze: {
      chart: 'Classement final, avec les duels gagnés par chaque option',
      wins: (wins, of) => `${wins} sur ${of}`,
      pairwise: 'Votants qui préfèrent la ligne à la colonne',
      paths: 'Chemins les plus forts de la ligne à la colonne',
      pathsSummary: 'Comment le classement est établi',
      pathsNote:
        'Les plus fortes chaînes de victoires décident, même quand les préférences tournent en rond.',
      wonContest: 'devant',
    },
    ties: {
      title: 'Égalités',
      lots: {
        before: 'Le sort a été fixé par ',
        round: (round) => `le tour ${round} de la balise`,
        seats: 'une valeur aléatoire créée ensemble par les sièges',
        after: ', que personne ne connaissait avant que les bulletins soient définitifs.',
      },
      told: ({ purpose, stage, resolution }, tied, chosen) =>
        `Égalité entre ${listOf(tied)}${typeof stage === 'number' ? ` avant le tour ${stage + 1}` : ''}. ${resolution.type === 'lot' ? 'Par tirage au sort' : `Selon les voix du tour ${resolution.stage + 1}`}, ${
          {
            seat: 'victoire de',
            exclusion: chosen.length > 1 ? 'égalité maintenue en dernier pour' : 'élimination de',
            surplus:
              chosen.length > 1 ? 'égalité maintenue en tête pour' : 'transfert d’abord de l’excédent de',
            ranking: 'l’ordre est',
          }[purpose]
        } ${chosen.join(', ')}.`,
    },
    texts: {
      summary: (count, blank) =>
        `${plural(count, 'réponse écrite', 'réponses écrites')}. Blancs : ${figure(blank)}.`,
      more: (left) => `Afficher la suite (encore ${figure(left)})`,
    },
  },
  problemWords: {
    loading: { title: 'Ouverture de votre lien', text: 'Chargement et vérification auprès des relais…' },
    passing: {
      unreachable: {
        title: 'Les relais sont injoignables',
        text: 'Les relais sont les serveurs des votes, des réunions et des tirages. Vérifiez votre connexion.',
      },
      stale: {
        title: 'Les relais ont pris du retard',
        text: 'Les relais, les serveurs des votes, des réunions et des tirages, sont en pause, ou l’horloge de cet appareil est fausse.',
      },
      busy: noAnswer,
      malformed: noAnswer,
      'false-answer': noAnswer,
    },
    lasting: {
      'invalid-link': {
        title: 'Ce lien est abîmé',
        text: 'Une partie manque ou a changé. Copiez le lien entier depuis votre message, ou demandez à l’organisateur de le renvoyer.',
      },
      'wrong-network': {
        title: 'Ce lien n’est pas pour ce site',
        text: 'Il est fait pour un autre réseau, ou il a été modifié. Vérifiez qu’il est entier, ou demandez à l’expéditeur.',
      },
      'no-poll': {
        title: 'Ce scrutin n’existe pas',
        text: 'Le lien a peut-être changé, ou le scrutin n’est pas encore publié. Demandez à l’organisateur.',
      },
      'no-room': {
        title: 'Cette réunion n’existe pas',
        text: 'Le lien a peut-être changé, ou la réunion n’est pas encore ouverte. Demandez à la présidence.',
      },
      'no-register': {
        title: 'Cette liste de membres n’existe pas',
        text: 'Le lien a peut-être changé, ou la liste n’est pas encore publiée. Demandez à l’organisateur.',
      },
      'no-draw': {
        title: 'Ce tirage n’existe pas',
        text: 'Les relais n’ont aucun tirage avec exactement ces noms et ces conditions. Ne vous y fiez pas, et demandez à l’organisateur.',
      },
      'no-storage': {
        title: 'Ce navigateur ne peut rien enregistrer',
        text: 'Ostraka doit conserver votre saisie sur cet appareil avant de l’envoyer. Autorisez ce site à stocker des données, quittez la navigation privée ou changez de navigateur. L’adresse doit commencer par https.',
      },
    },
    noAnswer,
    unexpected: {
      title: 'Un problème est survenu',
      text: 'Rechargez la page. Un bulletin déposé n’est pas perdu, et ne comptera pas deux fois.',
    },
    retrying: 'Cette page réessaie toute seule.',
    reload: 'Recharger la page',
    details: 'Détails techniques',
  },
  roomWords: {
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
      withdrawn: 'La présidence a retiré ce point. Aucun bulletin n’a été déposé.',
      lapsed: 'Pas de résultat : la présidence est passée à la suite.',
    },
    signed: (signers, count) => `Signé par ${signers} sièges sur ${count}`,
    needed: (quorum) => `Il en faut\u00A0${quorum}.`,
    missing: (count) => `Il manque le bulletin de ${seats(count)}.`,
    lot: { drawn: 'Tirés au sort', rest: 'Les autres, dans l’ordre du tirage' },
    countdown: { name: 'Temps restant', after: 'pour voter' },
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
        text: (quorum, count) =>
          `Il faut que ${quorum} des ${count} sièges aient leur page ouverte et connectée. La présidence peut faire l’appel et placer ceux qui répondent.`,
      },
      ready: { title: 'Les sièges sont attribués', text: 'La présidence va proposer le point suivant.' },
      counting: 'Le vote est clos. Les sièges dépouillent…',
      drawing: 'Les sièges tirent au sort…',
      slow: 'C’est plus long que d’habitude. Un relais est peut-être en panne, ou trop de sièges sont partis. Gardez vos pages ouvertes.',
      overdue: {
        title: 'Ce point n’a pas de résultat',
        text: (quorum, count) =>
          `Il faut ${quorum} des ${count} sièges, et des relais en marche. La présidence peut le reproposer, ou faire l’appel et placer ceux qui restent.`,
      },
      ended: { title: 'La réunion est terminée', text: 'Tous les résultats sont au procès-verbal.' },
    },
    presence: {
      name: 'Qui est là',
      checkedIn: (present, members) => `${plural(present, 'présent')} sur ${figure(members)}`,
      seated: (count, members) => `${seats(count)} pour ${figure(members)} membres`,
      quorum: (quorum) => `${quorum} doivent rester pour que la réunion continue.`,
      atQuorum: 'Pas un de plus n’a pris part au dernier vote. Réattribuez les sièges avant un autre départ.',
      tooFew: (least, present) =>
        `Trop peu de présents : il faut au moins ${least} membres, il en manque donc ${least - present}.`,
      called: 'La présidence fait l’appel. Les pages ouvertes répondent toutes seules.',
      answered: (answered, count, quorum) =>
        `Réponses : ${answered} sur ${count} sièges, et il en faut ${quorum}.${answered < quorum ? ' Sans autre réponse, il faudra réattribuer les sièges.' : ''}`,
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
  },
  memberWords: {
    keepOpen:
      'Gardez cette page ouverte et l’écran allumé pendant toute la réunion. Votre appareil aide à dépouiller.',
    you: (member) => `Vous êtes le membre ${member + 1}.`,
    privacy: {
      title: 'Qui peut voir votre vote',
      points: [
        'Votre bulletin ne porte aucun nom. Il est scellé sur cet appareil, et mélangé aux autres avant que les appareils des membres les ouvrent ensemble.',
        'Si peu de personnes votent, ou toutes de la même façon, le résultat montre leur choix.',
        'La présidence a créé votre lien. En le gardant, elle pourrait siéger et voter à votre place. Cette page vous dit si un autre appareil a votre siège.',
        'Gardez votre lien pour vous. Tout le monde voit quels numéros de membre sont présents.',
      ],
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
      takeOver: 'Utiliser plutôt cet appareil',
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
      text: 'Rechargez-la. Sinon, ouvrez votre lien dans un autre navigateur, et demandez à la présidence de réattribuer les sièges.',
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
    noResult: 'Il n’y a pas de résultat',
    withdrawn: 'La motion a été retirée',
    counted: {
      title: 'Votre bulletin a été compté',
      text: 'Cet appareil l’a trouvé parmi ceux sur lesquels les sièges se sont accordés.',
      blank: 'Votre bulletin blanc a été compté',
    },
    leftOut: {
      title: 'Votre bulletin manque',
      text: 'Il n’a pas atteint les autres sièges à temps, et n’est pas dans ce résultat. Cela arrive si l’écran se verrouille ou si la connexion tombe. Prévenez la présidence, qui peut reproposer la motion.',
    },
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
        text: (reached, quorum) =>
          `Il faut ${quorum} sièges, et cet appareil en compte ${reached}, avec le vôtre. Vérifiez votre connexion. Si des membres sont partis, demandez à la présidence de réattribuer les sièges.`,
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
  },
  projectorWords: {
    join: {
      name: 'Code QR du lien public',
      caption: 'Scannez pour participer ou suivre',
      ended: 'Scannez pour voir les résultats',
    },
    fullScreen: 'Plein écran',
    member: {
      title: 'Êtes-vous membre ?',
      label: 'Votre lien personnel',
      hint: 'La présidence vous l’a donné. Ouvrez-le, ou collez-le ici. Sans lui, vous pouvez seulement suivre.',
      join: 'Rejoindre la réunion',
      invalid: 'Ce lien ne convient pas à cette réunion',
    },
  },
  recordWords: {
    panel: {
      title: 'Vérifiez le décompte vous-même',
      why: 'Vous n’avez pas à croire les relais sur parole. Le dossier du scrutin est un fichier avec lequel cet appareil peut vérifier chaque étape.',
      check: 'Vérifier le dossier',
      download: 'Télécharger le dossier',
      saved: 'Vérifier un dossier enregistré',
      agrees: 'C’est celui du scrutin de votre lien, et il donne le résultat ci-dessus.',
      differs: {
        title: 'Le dossier ne donne pas le résultat ci-dessus',
        text: 'Les relais ont donné deux versions de ce scrutin. Ne vous fiez à aucune. Téléchargez le dossier et prévenez l’organisateur.',
      },
    },
    page: {
      title: 'Vérifier un dossier ou un procès-verbal',
      loading: 'Chargement du vérificateur…',
      what: 'Le dossier d’un scrutin montre chaque étape, de la liste électorale au résultat. Le procès-verbal d’une réunion contient chaque résultat avec ses signatures. Cette page vérifie l’un ou l’autre, et recompte.',
      where:
        'Téléchargez-le sous le résultat. Le fichier reste sur cet appareil, et la vérification marche hors ligne.',
      choose: 'Choisir un dossier ou un procès-verbal',
      another: 'Choisir un autre fichier',
      drop: 'ou déposez le fichier ici',
    },
    downloading: 'Téléchargement du dossier…',
    checking: 'Vérification du dossier sur cet appareil…',
    steps: {
      head: 'Le scrutin, sa clôture et ses tirages',
      roll: 'La liste électorale',
      ballots: 'Chaque bulletin',
      shuffles: 'Le mélange',
      decryption: 'L’ouverture et le décompte',
    },
    cancel: 'Annuler',
    passed: 'Le dossier passe toutes les vérifications',
    closed: (closedAt, planned) =>
      closedAt < planned
        ? `L’organisateur a clos le vote en avance, le ${moment(closedAt)}. Il devait se terminer le ${moment(planned)}.`
        : `Le vote a été clos comme prévu, le ${moment(closedAt)}.`,
    checked: {
      label: 'Ce qui a été vérifié',
      points: (voters, count) => [
        `Les relais ont clos le scrutin dans les règles, avec ${plural(voters, 'inscrit')}.`,
        ...(count === 0
          ? ['La liste des bulletins est vide.']
          : [
              'Chaque bulletin vient d’une personne inscrite, et personne ne compte deux fois.',
              'Le mélange n’a ajouté, retiré ni modifié aucun bulletin.',
              'Les bulletins ont été bien ouverts, et cet appareil les a recomptés.',
            ]),
      ],
      how: 'Comment cela a été vérifié',
      technical: (count, shuffles) =>
        `Cet appareil a vérifié les clés du réseau, le sceau du bloc, les ordres signés de l’organisateur, la déclaration de clôture du quorum, le tour de la balise pour les tirages et chaque clé de la liste${count === 0 ? '' : ` ; la signature en anneau et la preuve de chiffrement de chaque bulletin ; ${plural(shuffles, 'preuve')} de mélange ; et les preuves de déchiffrement`}.`,
      limits: 'Un dossier ne peut pas montrer que l’organisateur a remis les liens aux bonnes personnes.',
    },
    unfinished: 'Cela n’a pas pu aboutir',
    failed: {
      title: 'Ce fichier échoue à la vérification',
      step: (step) => `Étape en échec : ${step}`,
      advice:
        'Le fichier est abîmé ou modifié, ou le décompte est faux. Téléchargez-le à nouveau. En cas de nouvel échec, ne vous fiez pas au résultat et prévenez l’organisateur.',
      formatAdvice:
        'Choisissez le dossier ou le procès-verbal téléchargé, sans le modifier. Son nom finit par .ostraka.',
    },
    unknown: {
      title: 'Le dossier est valide, mais est-ce le vôtre ?',
      text: 'Pour l’instant, il ne prouve que lui-même : n’importe qui peut monter des relais et produire un dossier valide, sous n’importe quel titre. Comparez-le au lien que vous avez reçu.',
    },
    other: {
      network: {
        title: 'Ce dossier vient d’un autre réseau',
        text: 'Les relais de votre lien ne l’ont pas produit, il ne prouve donc rien sur votre scrutin.',
      },
      poll: {
        title: 'Ce dossier est celui d’un autre scrutin',
        text: 'Les relais de votre lien l’ont produit, mais pas pour votre scrutin.',
      },
    },
    origin,
    receipt: {
      label: 'Code du reçu',
      hint: 'Si vous avez voté, ouvrez votre lien et regardez sous « Détails du reçu ».',
      find: 'Trouver mon bulletin',
      invalid: 'Ce n’est pas un code de reçu',
      found: {
        title: 'Votre bulletin est dans le dossier',
        text: 'Il est entré dans le décompte, sans votre nom.',
      },
      second: {
        title: 'Ce bulletin n’a pas été compté',
        text: 'Il est dans le dossier, mais son lien avait déjà voté. Le premier compte.',
      },
      missing: {
        title: 'Votre bulletin n’est PAS dans ce dossier',
        text: 'Si le code est exact et vient de ce scrutin, votre vote a été omis. Gardez le code et le dossier, et prévenez l’organisateur.',
      },
    },
  },
  minutesWords: {
    panel: {
      title: 'Procès-verbal',
      why: 'Le fichier contient chaque résultat avec ses signatures, et aucun nom hors des tirages. Chacun peut le vérifier, même hors ligne.',
      named: 'La copie lisible nomme aussi ceux qui siégeaient.',
      download: 'Télécharger le procès-verbal',
      readable: 'Télécharger une copie lisible',
      check: 'Vérifier un procès-verbal enregistré',
      failed: 'Le procès-verbal n’a pas été enregistré',
    },
    span: ({ room, time }) =>
      `Ouverte le ${moment(room.openedAt)}, avec ${plural(room.members, 'membre')} sur la liste. ${room.isAdjourned ? 'La réunion est terminée.' : `Elle durait encore le ${moment(time)}, il peut donc y avoir d’autres points.`}`,
    empty: 'Aucun siège n’a été attribué.',
    copy: 'Cette copie sert à la lecture et ne prouve rien. Les certificats sont dans le fichier dont le nom finit par .ostraka.',
    passed: 'Le procès-verbal passe toutes les vérifications',
    checked: ({ agenda }) => [
      'Les relais ont consigné cette réunion, sans omettre de point.',
      'Tous ceux qui siégeaient étaient inscrits et présents.',
      `Assez de sièges ont signé chaque résultat (${agenda.filter((item) => item.result).length}), et cet appareil a recompté chaque motion.`,
    ],
    limits: 'Un procès-verbal ne peut pas montrer que la présidence a remis les liens aux bonnes personnes.',
    unknown: {
      title: 'Le procès-verbal est valide, mais est-ce le vôtre ?',
      text: 'Pour l’instant, il ne prouve que lui-même : n’importe qui peut monter des relais et en produire un valide, sous n’importe quel titre. Comparez-le au lien que vous avez reçu.',
    },
    other: {
      network: {
        title: 'Ce procès-verbal vient d’un autre réseau',
        text: 'Les relais de votre lien ne l’ont pas consigné, il ne prouve donc rien sur votre réunion.',
      },
      poll: {
        title: 'Ce procès-verbal est celui d’une autre réunion',
        text: 'Les relais de votre lien l’ont consigné, mais votre lien désigne une autre réunion.',
      },
    },
    origin: {
      ...origin,
      label: 'Votre lien personnel ou le lien public',
      poll: 'Identifiant de la réunion',
      organiser: 'Identifiant de la présidence',
      inRecord: (name) => `${name} dans le procès-verbal`,
    },
  },
  registerWords: {
    invited: {
      context: 'Invitation',
      text: 'Ce lien sert une seule fois. Il permet à cet appareil de créer votre clé de vote, que personne d’autre ne reçoit. Utilisez l’appareil et le navigateur avec lesquels vous voulez voter.',
      enrol: 'Créer ma clé',
      busy: 'Inscription de votre clé…',
      failed: 'Votre clé n’est pas encore inscrite',
    },
    used: {
      title: 'Cette invitation a déjà servi',
      text: 'Si c’était vous, votez sur l’autre appareil, ou ouvrez la copie de votre clé que vous y avez enregistrée. Sinon, ou si la clé est perdue, demandez une nouvelle invitation à l’organisateur.',
      label: 'Le lien de votre clé enregistrée',
      hint: 'Il reste sur cet appareil.',
      open: 'Utiliser cette clé',
    },
    key: {
      urge: 'Enregistrez une copie de votre clé',
      summary: 'Enregistrer ou transférer votre clé',
      text: 'Votre clé n’est que dans ce navigateur, qui peut l’oublier. Une copie la rétablit, ou la porte sur un autre appareil. Qui a la copie peut voter à votre place. Déposez chaque vote sur un seul appareil.',
      download: 'Télécharger ma clé',
      show: 'Afficher un code pour mon autre appareil',
      code: 'Code QR de votre clé',
      file: (title) =>
        `Votre clé de vote pour « ${title} ». Ouvrez ce lien pour voter, et ne le montrez à personne :`,
    },
    waiting: {
      title: 'Il n’y a encore rien à voter',
      text: 'Votre lien est prêt. Chaque scrutin ou motion paraîtra ici tout seul.',
    },
    outsider:
      'Vous n’étiez pas sur la liste à la création de ce scrutin. Votre lien ou votre clé sont peut-être plus récents, ou ont été remplacés. Demandez à l’organisateur.',
    polls: 'Tous les votes',
    stages: {
      scheduled: 'Pas encore ouvert',
      open: 'Ouvert',
      closing: 'Dépouillement',
      counting: 'Dépouillement',
      closed: 'Résultat',
      cancelled: 'Annulé',
    },
    proxies: {
      summary: 'Voter aussi pour quelqu’un d’autre',
      label: 'Son lien personnel',
      hint: 'Seulement si cette personne vous a donné procuration. Chaque lien a son bulletin, et elle ne doit pas voter avec elle aussi.',
      add: 'Ajouter sa voix',
      invalid: 'Ce lien ne peut pas être ajouté',
      foreign: 'Ce n’est pas un lien de vote de cette liste de membres.',
      invitation: 'C’est une invitation. La personne doit créer sa clé, et vous en donner la copie.',
      twice: 'Cet appareil a déjà ce lien.',
      full: (most) => `Un appareil porte au plus ${most} procurations.`,
      whose: 'Au nom de qui',
      own: 'Ma propre voix',
      other: (number) => `Procuration ${number}`,
      remove: (name) => `Retirer : ${name}`,
      states: {
        unused: 'non déposé',
        sending: 'pas encore enregistré',
        recorded: 'enregistré',
        elsewhere: 'déposé ailleurs',
        missed: 'non compté',
        outsider: 'hors de la liste',
      },
    },
    leave: {
      label: 'Oublier mon lien sur cet appareil',
      question: 'Oublier votre lien ?',
      text: 'Le lien public ne mènera plus ici à vos bulletins, et les procurations sont retirées. Votre propre lien marche toujours.',
      keyStays: 'Votre clé reste dans ce navigateur tant que vous n’effacez pas les données de ce site.',
      yes: 'L’oublier',
    },
    minutes: {
      why: 'Cet appareil vérifie le dossier de chaque vote dépouillé, et les enregistre avec un procès-verbal lisible dans un fichier zip.',
      download: 'Vérifier et télécharger le procès-verbal',
      busy: (done, of) => `Vérification du vote ${done + 1} sur ${of}…`,
    },
  },
};

export default messages;
