/** Machine-made from the English. */
import type { By } from '../../methods/measures.ts';
import { figure, listOf, plural } from '../../ui/format.ts';
import { ballots } from '../fr/terms.ts';
import type { Messages } from './load.ts';

const tieBreaks = {
  lot: 'Par tirage au sort',
  preferences: 'Selon les bulletins qui notent une option au-dessus d’une autre',
  scores: 'Selon le total des notes',
  topScores: 'Selon le nombre de notes maximales',
};

const by = (text: string, unit: By): string =>
  text + { votes: '', weight: ' en poids', heads: ' par tête' }[unit];
const verb = (names: string[], one: string, many: string): string =>
  `${listOf(names)} ${names.length > 1 ? many : one}`;

export const countWords: Messages['countWords'] = {
  noBallots: 'Personne n’a voté, il n’y a donc rien à compter.',
  methods: {
    plurality: 'Majorité relative',
    approval: 'Vote par approbation',
    irv: 'Vote alternatif',
    stv: 'Vote unique transférable (règles écossaises)',
    schulze: 'Méthode de Schulze, options omises en dernier',
    schulzeSkipUnranked: 'Méthode de Schulze, options omises sans avis',
    meek: 'Vote unique transférable (Meek)',
    score: 'Vote par notes',
    star: 'STAR : notes, puis second tour automatique',
    majorityJudgment: 'Jugement majoritaire',
  },
  passed: 'Adopté',
  rejected: 'Non adopté',
  needed: (needed) => `Il fallait ${figure(needed)} oui.`,
  leftOut: (count) =>
    `Il manque le bulletin de ${plural(count, 'appareil')}, ce qui aurait peut-être suffi à changer ce résultat.`,
  quorum: {
    reached: (needed) => `Le quorum de ${ballots(needed)} est atteint.`,
    title: 'Quorum non atteint',
    missed: (needed, cast) =>
      `Le quorum est de ${ballots(needed)} et le décompte en a ${figure(cast)}. Rien n’est donc décidé.`,
  },
  yesNoMethod: 'Les abstentions et les blancs ne comptent pour aucun camp.',
  winners: (names) => `${names.length > 1 ? 'L’emportent' : 'L’emporte'} : ${listOf(names)}`,
  decided: (name) => `La réponse est ${name}`,
  level: 'Le oui et le non sont à égalité',
  noWinner: 'Personne ne l’emporte',
  winner: 'L’emporte',
  option: 'Option',
  schulze: {
    chart: 'Classement final, avec les duels gagnés par chaque option',
    wins: (wins, of) => `${wins} sur ${of}`,
    pairwise: 'Votants qui préfèrent la ligne à la colonne',
    paths: 'Chemins les plus forts de la ligne à la colonne',
    pathsSummary: 'Comment le classement est établi',
    pathsNote: 'Les plus fortes chaînes de victoires décident, même quand les préférences tournent en rond.',
    wonContest: 'devant',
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
  by,
  counted: (count, spoiled) =>
    `Le décompte porte sur ${ballots(count)}. ${spoiled ? `Nuls : ${figure(spoiled)}. Ils ne comptent pour aucune question.` : 'Aucun n’était nul.'}`,
  weights: {
    checked: [
      'Chaque bulletin a compté avec le poids de son auteur, et pas davantage.',
      'Les bulletins ont été correctement additionnés, et leurs totaux ont été recomptés.',
    ],
    cast: (weight, total) =>
      `Leur poids total est de ${figure(weight)}${total ? `, sur ${figure(total)} pour tous les membres` : ''}. Les chiffres sont en poids, sauf mention « par tête », soit une voix par votant.`,
    reached: (needed) => `Le quorum en poids (${figure(needed)}) est atteint.`,
    missed: (needed, cast) =>
      `Le quorum en poids est de ${figure(needed)} et le décompte en a ${figure(cast)}. Rien n’est donc décidé.`,
  },
  alike: (options) =>
    `Tous ceux qui ont répondu ont dit la même chose de ${listOf(options)}. Qui sait qui a répondu connaît donc cette réponse.`,
  wording: 'Texte complet',
  answers: ({ by: unit, cast, totals: [yes = 0, no = 0, abstain = 0], blank }) =>
    `Sur ${unit === 'votes' ? ballots(cast) : by(figure(cast), unit)} : ${figure(yes)} oui, ${figure(no)} non, ${plural(abstain, 'abstention')}, ${plural(blank, 'blanc')}.`,
  summary: (method, count) => `${method}${count > 1 ? `, ${count} places` : ''}.`,
  blank: (amount) => `Blancs : ${amount}.`,
  noMajority: 'Personne n’a la majorité requise',
  notElected: (name) => `${name} ne l’emporte pas`,
  reopened: 'Les candidatures sont rouvertes',
  empty: {
    support: (count) => `${plural(count, 'place reste vacante', 'places restent vacantes')}, faute de voix.`,
    candidates: (count) =>
      `${plural(count, 'place reste vacante', 'places restent vacantes')}, faute de candidats.`,
    majority: (count) =>
      `${plural(count, 'place reste vacante', 'places restent vacantes')}, car personne d’autre n’a la majorité.`,
    reopened: (count) =>
      `Les votants ont choisi de rouvrir les candidatures : ${plural(count, 'place reste vacante', 'places restent vacantes')}.`,
  },
  runoff: (names) => `${verb(names, 'va', 'vont')} au tour suivant.`,
  brokenTie: 'Il a fallu départager une égalité : voir « Égalités ».',
  totals: {
    chart: 'Voix',
    table: 'Tableau des voix',
    votes: 'Voix',
    share: 'Part',
    blank: 'Blanc',
    absent: 'Sans vote valable',
    inRunoff: 'Ballottage',
    most: (leaders, amount) => `${verb(leaders, 'a', 'ont')} le plus de voix, sur ${amount}.`,
    takes: (needed, amount) => `La majorité est de ${figure(needed)} sur ${amount}.`,
    line: (needed) => `La ligne marque la majorité (${figure(needed)}).`,
    shares: {
      answers: (amount) => `Les parts portent sur les bulletins qui répondent à cette question (${amount}).`,
      yesAndNo: (amount) => `Les parts portent sur les oui et les non (${amount}).`,
      ballots: (amount) => `Les parts portent sur tous les bulletins (${amount}).`,
      members: (amount) => `Les parts portent sur tous les membres, qu’ils aient voté ou non (${amount}).`,
    },
  },
  each: {
    method: 'Oui ou non pour chaque candidat',
    votes: (yes, no) => `${figure(yes)} oui, ${figure(no)} non`,
    passed: (winners) => `${verb(winners, 'a', 'ont')} la majorité.`,
    none: 'Aucun candidat n’a assez de oui.',
    surpassed: (others) =>
      `${verb(others, 'l’a', 'l’ont')} aussi, mais le plus grand nombre de oui l’emporte.`,
    needed: 'Oui requis',
    line: 'Chaque ligne marque les oui qu’il faut à ce candidat.',
  },
  stages: {
    pick: 'Tour affiché dans le graphique',
    chart: (stage, last) => `Voix au tour ${stage} sur ${last}`,
    table: 'Tours du décompte',
    stage: (stage) => `Tour ${stage}`,
    firstPreferences: 'Premiers choix',
    exclude: (name) => `Élimination de ${name}`,
    surplus: (name) => `Excédent de ${name}`,
    surpluses: 'Report des excédents',
    wins: {
      quota: (names, stage) =>
        `${verb(names, 'a', 'ont')} atteint le quota ${stage > 1 ? `au tour ${stage}` : 'dès les premiers choix'}.`,
      majority: (names, stage) =>
        `${listOf(names)} a eu plus de la moitié des ${stage > 1 ? `voix encore en jeu au tour ${stage}` : 'premiers choix'}.`,
      lastStanding: (names, stage) =>
        `${verb(names, 'l’a', 'l’ont')} emporté au tour ${stage}, faute de rival restant.`,
    },
    moves: {
      irv: 'À chaque tour, l’option qui a le moins de voix est éliminée, et ses voix vont aux choix suivants.',
      stv: 'Les voix dont un élu n’a pas besoin, et celles d’une option éliminée, vont aux choix suivants.',
    },
    quota: (quota) => `Le quota, le nombre de voix qui fait élire, est de ${quota}. La ligne le marque.`,
    falling: 'Il baisse à mesure que des bulletins épuisent leurs choix.',
    out: (names) => `Éliminations jusque-là, dans l’ordre : ${names.join(', ')}.`,
    unranked: (names) => `Hors du décompte, faute d’avoir été classés : ${listOf(names)}.`,
    elected: 'Élu',
    excluded: 'Éliminé',
    nonTransferable: 'Non transférables',
    total: 'Total',
    quotas: 'Quota',
    keepFactors: 'La part de chaque voix que garde un élu',
  },
  pairs: {
    beatsAll: (name) => `${name} gagne son duel contre chacune des autres options.`,
    first: (names) =>
      `${verb(names, 'arrive', 'arrivent')} en tête par les plus fortes chaînes de duels gagnés.`,
  },
  scores: {
    chart: 'Total des notes',
    table: 'Tableau des notes',
    total: 'Total',
    average: 'Moyenne',
    highest: (leaders, most) =>
      `${verb(leaders, 'a le meilleur total', 'ont les meilleurs totaux')}, sur ${figure(most)} possibles.`,
    scale: (top, amount) =>
      `Les notes vont de 0 à ${top}. La moyenne est le total divisé par les voix (${amount}).`,
  },
  star: {
    seat: (number) => `Place ${number} :`,
    runoff: (names, [first = 0, second = 0], isLater) =>
      `${listOf(names)} ont les meilleurs totaux${isLater ? ' parmi les options restantes' : ''}. Entre les deux, les préférences sont de ${figure(first)} pour ${names[0]} et de ${figure(second)} pour ${names[1]}.`,
    alone: (name) => `Il ne reste que ${name} avec des points.`,
    chart: 'Bulletins qui notent un finaliste au-dessus de l’autre',
    neither: 'Sans préférence',
  },
  grades: {
    chart: 'Les mentions de chaque option, de la meilleure à la pire, et sa mention majoritaire',
    table: 'Tableau des mentions',
    median: 'Mention majoritaire',
    best: (leaders) =>
      `${verb(leaders, 'a la meilleure mention majoritaire', 'ont les meilleures mentions majoritaires')}.`,
    level: (name) => `${name} a la même, donc les mentions les plus proches départagent.`,
    line: 'La ligne marque le milieu. Au moins la moitié des voix donnent à une option sa mention majoritaire ou une meilleure.',
  },
  ties: {
    title: 'Égalités',
    lots: {
      before: 'Le sort a été fixé par ',
      round: (round) => `le tour ${round} de la balise`,
      seats: 'une valeur aléatoire créée ensemble par les appareils des membres',
      after: ', que personne ne connaissait avant que les bulletins soient définitifs.',
    },
    beforeStage: (stage) => ` avant le tour ${stage}`,
    forFinal: ' pour une place en finale',
    inFinal: ' en finale',
    told: ({ purpose, resolution }, tied, when, chosen) =>
      `Égalité entre ${listOf(tied)}${when}. ${resolution.type === 'earlierStage' ? `Selon les voix du tour ${resolution.stage + 1}` : tieBreaks[resolution.type]}, ${
        {
          seat: 'victoire de',
          exclusion: chosen.length > 1 ? 'égalité maintenue en dernier pour' : 'élimination de',
          surplus:
            chosen.length > 1 ? 'égalité maintenue en tête pour' : 'transfert d’abord de l’excédent de',
          finalist: 'maintien en lice de',
          ranking: 'l’ordre est',
        }[purpose]
      } ${chosen.join(', ')}.`,
  },
  recount: {
    summary: 'Recompter sans un candidat, ou selon une autre méthode',
    why: 'Les mêmes bulletins sont recomptés, pour vous seul. Le résultat proclamé ne change pas.',
    question: 'Question à recompter',
    withdraw: 'Écarter',
    method: 'Compter selon',
    start: 'Recompter',
    same: 'Choisissez un candidat à écarter, ou une autre méthode.',
    few: 'Gardez au moins un candidat dans le décompte.',
    failed: 'Le recomptage n’a pas eu lieu',
    title: 'Recomptage : ce n’est pas le résultat proclamé',
    without: (names) => `Il écarte ${listOf(names)}.`,
    countedBy: (method) => `Méthode : ${method}.`,
    declared: (method, outcome) => `Le résultat proclamé, selon « ${method} », est « ${outcome} ».`,
    print: 'Imprimer le recomptage',
    file: 'recomptage',
    totals: {
      summary: 'Recompter sans un candidat',
      why: 'Les mêmes totaux sont recomptés, pour vous seul. Le résultat proclamé ne change pas. Un scrutin pondéré n’ouvre aucun bulletin isolé : aucune voix ne passe à un autre candidat, et aucune autre méthode ne peut le compter.',
      same: 'Choisissez un candidat à écarter.',
      none: 'Cette question ne peut pas être recomptée. Sa majorité porte sur ceux qui ont choisi quelqu’un, et les totaux ne disent pas quel poids n’a choisi que le candidat retiré. Organisez un nouveau scrutin si vos règles le demandent.',
      blank:
        'Un bulletin qui n’a choisi que des candidats écartés ne figure pas comme blanc, car les totaux ne le distinguent pas.',
    },
  },
};
