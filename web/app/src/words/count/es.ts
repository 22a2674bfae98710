/** Machine-made from the English. */
import type { By } from '../../methods/measures.ts';
import { figure, listOf, plural } from '../../ui/format.ts';
import { ballots } from '../es/terms.ts';
import type { Messages } from './load.ts';

const tieBreaks = {
  lot: 'Por sorteo',
  preferences: 'Por las papeletas que puntúan más a una que a otra',
  scores: 'Por su puntuación total',
  topScores: 'Por el número de puntuaciones máximas',
};

const by = (text: string, unit: By): string =>
  text + { votes: '', weight: ' por peso', heads: ' por cabezas' }[unit];
const verb = (names: string[], one: string, many: string): string =>
  `${listOf(names)} ${names.length > 1 ? many : one}`;

export const countWords: Messages['countWords'] = {
  noBallots: 'Nadie votó, así que no hay nada que contar.',
  methods: {
    plurality: 'Mayoría relativa',
    approval: 'Voto aprobatorio',
    irv: 'Segunda vuelta instantánea',
    stv: 'Voto único transferible (reglas escocesas)',
    schulze: 'Método Schulze, con las omitidas al final',
    schulzeSkipUnranked: 'Método Schulze, con las omitidas sin opinión',
    meek: 'Voto único transferible (Meek)',
    score: 'Voto por puntuación',
    star: 'STAR: puntuación y segunda vuelta automática',
    majorityJudgment: 'Juicio mayoritario',
  },
  passed: 'Aprobada',
  rejected: 'No aprobada',
  needed: (needed) => `Votos a favor necesarios: ${figure(needed)}.`,
  leftOut: (count) =>
    `Falta la papeleta de ${plural(count, 'dispositivo')}, lo que quizá habría bastado para cambiar este resultado.`,
  quorum: {
    reached: (needed) => `Se alcanzó el cuórum de ${ballots(needed)}.`,
    title: 'Sin cuórum',
    missed: (needed, cast) =>
      `El cuórum es de ${ballots(needed)} y el recuento tiene ${figure(cast)}, así que no se decide nada.`,
  },
  yesNoMethod: 'Las abstenciones y los votos en blanco no cuentan para ningún lado.',
  winners: (names) => `${names.length > 1 ? 'Ganan' : 'Gana'}: ${listOf(names)}`,
  decided: (name) => `La respuesta es ${name}`,
  level: 'El sí y el no empatan',
  noWinner: 'Nadie gana',
  winner: 'Gana',
  option: 'Opción',
  schulze: {
    chart: 'Orden final, con los duelos que ganó cada opción',
    wins: (wins, of) => `${wins} de ${of}`,
    pairwise: 'Votantes que prefieren la fila a la columna',
    paths: 'Caminos más fuertes de la fila a la columna',
    pathsSummary: 'Cómo se decidió el orden',
    pathsNote: 'Deciden las cadenas de victorias más fuertes, aunque las preferencias formen un círculo.',
    wonContest: 'delante',
  },
  exposed: {
    title: 'Tan pocos votos revelan lo votado',
    few: (count) =>
      count === 1
        ? 'Con una sola papeleta, el resultado es esa papeleta. Quien sepa quién votó sabe qué.'
        : `Con solo ${count} papeletas, quien sepa quién votó puede deducir qué.`,
    unanimous: (options) =>
      `Todos los que respondieron eligieron ${listOf(options)}, así que quien sepa quién respondió conoce su elección.`,
  },
  by,
  counted: (count, spoiled) =>
    `El recuento tiene ${ballots(count)}. ${spoiled ? `Nulas: ${figure(spoiled)}. No cuentan en ninguna pregunta.` : 'Ninguna era nula.'}`,
  weights: {
    checked: [
      'Cada papeleta contó con el peso de quien la emitió, y no con más.',
      'Las papeletas se sumaron correctamente, y sus totales se contaron de nuevo.',
    ],
    cast: (weight, total) =>
      `Su peso conjunto es ${figure(weight)}${total ? `, de ${figure(total)} entre todos los miembros` : ''}. Las cifras van por peso, salvo donde dice «por cabezas», es decir, un voto por persona.`,
    reached: (needed) => `Se alcanzó el cuórum por peso (${figure(needed)}).`,
    missed: (needed, cast) =>
      `El cuórum por peso es ${figure(needed)} y el recuento tiene ${figure(cast)}, así que no se decide nada.`,
  },
  alike: (options) =>
    `Todos los que respondieron dijeron lo mismo de ${listOf(options)}, así que quien sepa quién respondió conoce esa respuesta.`,
  wording: 'Texto completo',
  answers: ({ by: unit, cast, totals: [yes = 0, no = 0, abstain = 0], blank }) =>
    `De ${unit === 'votes' ? ballots(cast) : by(figure(cast), unit)}: ${figure(yes)} sí, ${figure(no)} no, ${plural(abstain, 'abstención', 'abstenciones')}, ${figure(blank)} en blanco.`,
  summary: (method, count) => `${method}${count > 1 ? `, ${count} puestos` : ''}.`,
  blank: (amount) => `En blanco: ${amount}.`,
  noMajority: 'Nadie tiene la mayoría necesaria',
  notElected: (name) => `${name} no obtiene el puesto`,
  reopened: 'Se reabren las candidaturas',
  empty: {
    support: (count) =>
      `${plural(count, 'puesto queda vacante', 'puestos quedan vacantes')} por falta de votos.`,
    candidates: (count) =>
      `${plural(count, 'puesto queda vacante', 'puestos quedan vacantes')} por falta de candidaturas.`,
    majority: (count) =>
      `${plural(count, 'puesto queda vacante', 'puestos quedan vacantes')}, porque nadie más tiene la mayoría.`,
    reopened: (count) =>
      `Se votó reabrir las candidaturas, así que ${plural(count, 'puesto queda vacante', 'puestos quedan vacantes')}.`,
  },
  runoff: (names) => `${verb(names, 'pasa', 'pasan')} a la siguiente vuelta.`,
  brokenTie: 'Hubo que deshacer un empate: véase «Empates».',
  totals: {
    chart: 'Votos',
    table: 'Tabla de votos',
    votes: 'Votos',
    share: 'Porcentaje',
    blank: 'En blanco',
    absent: 'Sin voto válido',
    inRunoff: 'Siguiente vuelta',
    most: (leaders, amount) => `${verb(leaders, 'tiene', 'tienen')} más votos, de ${amount}.`,
    takes: (needed, amount) => `La mayoría está en ${figure(needed)} de ${amount}.`,
    line: (needed) => `La línea marca la mayoría (${figure(needed)}).`,
    shares: {
      answers: (amount) => `Los porcentajes son de las papeletas que responden a esta pregunta (${amount}).`,
      yesAndNo: (amount) => `Los porcentajes son de los síes y noes (${amount}).`,
      ballots: (amount) => `Los porcentajes son de todas las papeletas (${amount}).`,
      members: (amount) => `Los porcentajes son de todos los miembros, hayan votado o no (${amount}).`,
    },
  },
  each: {
    method: 'Sí o no a cada candidatura',
    votes: (yes, no) => `${figure(yes)} sí, ${figure(no)} no`,
    passed: (winners) => `${verb(winners, 'tiene', 'tienen')} la mayoría.`,
    none: 'Ninguna candidatura tiene suficientes síes.',
    surpassed: (others) =>
      `${verb(others, 'también la tiene', 'también la tienen')}, pero gana quien reúne más síes.`,
    needed: 'Síes necesarios',
    line: 'Cada línea marca los síes que necesita esa candidatura.',
  },
  stages: {
    pick: 'Ronda que muestra el gráfico',
    chart: (stage, last) => `Votos en la ronda ${stage} de ${last}`,
    table: 'Rondas del recuento',
    stage: (stage) => `Ronda ${stage}`,
    firstPreferences: 'Primeras preferencias',
    exclude: (name) => `Se elimina ${name}`,
    surplus: (name) => `Excedente de ${name}`,
    surpluses: 'Se transfieren los excedentes',
    wins: {
      quota: (names, stage) =>
        `${verb(names, 'alcanzó', 'alcanzaron')} la cuota ${stage > 1 ? `en la ronda ${stage}` : 'con las primeras preferencias'}.`,
      majority: (names, stage) =>
        `${listOf(names)} tuvo más de la mitad de ${stage > 1 ? `los votos que aún contaban en la ronda ${stage}` : 'las primeras preferencias'}.`,
      lastStanding: (names, stage) =>
        `${verb(names, 'ganó', 'ganaron')} en la ronda ${stage}, al no quedar rivales.`,
    },
    moves: {
      irv: 'En cada ronda se elimina la opción con menos votos, y sus votos pasan a las preferencias siguientes.',
      stv: 'Los votos que le sobran a quien gana, y los de una opción eliminada, pasan a las preferencias siguientes.',
    },
    quota: (quota) => `La cuota, los votos que dan un puesto, es ${quota}. La línea la marca.`,
    falling: 'Baja a medida que las papeletas agotan sus preferencias.',
    out: (names) => `Eliminadas hasta entonces, por este orden: ${names.join(', ')}.`,
    unranked: (names) => `Fuera del recuento, porque nadie las ordenó: ${listOf(names)}.`,
    elected: 'Elegida',
    excluded: 'Eliminada',
    nonTransferable: 'No transferibles',
    total: 'Total',
    quotas: 'Cuota',
    keepFactors: 'La parte de cada voto que conserva quien gana',
  },
  pairs: {
    beatsAll: (name) => `${name} gana su duelo con cada una de las demás opciones.`,
    first: (names) => `${verb(names, 'va', 'van')} en cabeza por las cadenas más fuertes de duelos ganados.`,
  },
  scores: {
    chart: 'Puntuación total',
    table: 'Tabla de puntuaciones',
    total: 'Total',
    average: 'Media',
    highest: (leaders, most) =>
      `${verb(leaders, 'tiene el total más alto', 'tienen los totales más altos')}, de ${figure(most)} posibles.`,
    scale: (top, amount) =>
      `Se puntúa de 0 a ${top}. La media es el total dividido entre los votos (${amount}).`,
  },
  star: {
    seat: (number) => `Puesto ${number}:`,
    runoff: (names, [first = 0, second = 0], isLater) =>
      `${listOf(names)} tienen los totales más altos${isLater ? ' de las opciones restantes' : ''}. Entre ambas opciones, las preferencias son ${figure(first)} para ${names[0]} y ${figure(second)} para ${names[1]}.`,
    alone: (name) => `Solo queda ${name} con puntos.`,
    chart: 'Papeletas que puntúan más a un finalista que al otro',
    neither: 'Sin preferencia',
  },
  grades: {
    chart: 'Las calificaciones de cada opción, de la mejor a la peor, y su mediana',
    table: 'Tabla de calificaciones',
    median: 'Mediana',
    best: (leaders) =>
      `${verb(leaders, 'tiene la mejor calificación mediana', 'tienen las mejores calificaciones medianas')}.`,
    level: (name) =>
      `${name} tiene la misma mediana, así que deciden las calificaciones más cercanas a ella.`,
    line: 'La línea marca el centro. Al menos la mitad de los votos dan a una opción su mediana o una calificación mejor.',
  },
  ties: {
    title: 'Empates',
    lots: {
      before: 'El sorteo lo decidió ',
      round: (round) => `la ronda ${round} de la baliza`,
      seats: 'un valor aleatorio que crearon juntos los dispositivos de los miembros',
      after: ', que nadie conocía hasta que las papeletas fueron definitivas.',
    },
    beforeStage: (stage) => ` antes de la ronda ${stage}`,
    forFinal: ' por un puesto en la final',
    inFinal: ' en la final',
    told: ({ purpose, resolution }, tied, when, chosen) =>
      `Empate entre ${listOf(tied)}${when}. ${resolution.type === 'earlierStage' ? `Por sus votos en la ronda ${resolution.stage + 1}` : tieBreaks[resolution.type]}, ${
        {
          seat: 'victoria de',
          exclusion: chosen.length > 1 ? 'siguen empatadas al final' : 'se elimina',
          surplus: chosen.length > 1 ? 'siguen empatadas en cabeza' : 'se transfiere primero el excedente de',
          finalist: 'siguen en liza',
          ranking: 'el orden es',
        }[purpose]
      } ${chosen.join(', ')}.`,
  },
  recount: {
    summary: 'Recontar sin una candidatura, o con otro método',
    why: 'Las mismas papeletas se cuentan de nuevo, solo para usted. El resultado proclamado no cambia.',
    question: 'Pregunta que se recuenta',
    withdraw: 'Excluir',
    method: 'Contar por',
    start: 'Recontar',
    same: 'Elija una candidatura que excluir, u otro método.',
    few: 'Deje al menos una candidatura en el recuento.',
    failed: 'No se recontó',
    title: 'Nuevo recuento: no es el resultado proclamado',
    without: (names) => `Excluye a ${listOf(names)}.`,
    countedBy: (method) => `Método: ${method}.`,
    declared: (method, outcome) => `El resultado proclamado, por «${method}», es «${outcome}».`,
    print: 'Imprimir el nuevo recuento',
    file: 'nuevo-recuento',
    totals: {
      summary: 'Recontar sin una candidatura',
      why: 'Los mismos totales se cuentan de nuevo, solo para usted. El resultado proclamado no cambia. Una votación ponderada no abre ninguna papeleta suelta, así que ningún voto pasa a otra candidatura y ningún otro método puede contarla.',
      same: 'Elija una candidatura que excluir.',
      none: 'Esta pregunta no se puede recontar. Su mayoría es de quienes eligieron a alguien, y los totales no dicen cuánto peso eligió solo la candidatura retirada. Convoque otra votación si sus normas lo piden.',
      blank:
        'Una papeleta que solo eligió a los excluidos no figura como voto en blanco, porque los totales no la distinguen.',
    },
  },
};
