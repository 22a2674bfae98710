import { figure, listOf, moment, plural } from '../../ui/format.ts';
import type { Messages } from '../load.ts';
import { ballots } from './terms.ts';

export const changeWords: Messages['changeWords'] = {
  vote: {
    allowed: 'Puede cambiar su voto en este navegador hasta el cierre.',
    recorded: 'Esta página encontró su papeleta en el expediente de la votación y la comprobó.',
    changed: 'Su nuevo voto ha sustituido al anterior, y tiene un nuevo código de recibo.',
    left: (left) =>
      left > 0
        ? `Hasta el cierre puede cambiarlo en este navegador ${plural(left, 'vez', 'veces')} más.`
        : 'Ya no se puede cambiar más.',
    start: 'Cambiar mi voto',
    title: 'Está cambiando su voto',
    text: 'Este navegador no guarda sus respuestas anteriores, así que responda de nuevo a cada pregunta.',
    keep: 'Mantener mi voto anterior',
    notCast: 'Su voto aún no ha cambiado.',
    replaces: 'Esta papeleta sustituye por completo a la anterior.',
    cast: 'Emitir mi nuevo voto',
    refused: 'Su voto no se ha cambiado',
    sending: 'Enviando su nuevo voto',
    notYet: 'Aún no está registrado, y hasta entonces cuenta su voto anterior. Mantenga abierta esta página.',
    missed: {
      title: 'Cuenta su voto anterior',
      text: 'La votación cerró antes de que se registrara su cambio. El recibo de abajo es el de su voto anterior.',
    },
  },
  elsewhere: {
    text: 'Hay un voto registrado de este enlace, y no se emitió en este navegador. Ese voto cuenta, y las respuestas elegidas aquí no se usaron.',
    ifYou: 'Si lo emitió en otro dispositivo o navegador, todo está bien.',
    change: 'Puede cambiarlo allí hasta el cierre.',
    replace:
      'Si no, o si ya no puede usar ese navegador, pida a la organización que sustituya su enlace. Ese voto se descarta entonces sin abrirlo, y usted vota con el enlace nuevo.',
    tell: 'Si no, avise a la organización.',
  },
  link: {
    pending: {
      title: 'Este enlace va a dejar de funcionar',
      text: (time, isReplaced) =>
        `El ${moment(time)} la organización pidió ${isReplaced ? 'sustituirlo' : 'retirarlo'}. Si se hace antes del cierre, ningún voto suyo contará.`,
    },
    replaced: {
      title: 'Este enlace fue sustituido',
      text: (time) =>
        `La organización lo sustituyó el ${moment(time)}. Solo el enlace nuevo puede votar. Búsquelo en su correo.`,
    },
    removed: {
      title: 'Este enlace fue retirado',
      text: (time) => `La organización lo quitó de la lista el ${moment(time)}, así que no puede votar.`,
    },
    struck: 'Se había votado con él. Ese voto está descartado: no cuenta y nunca se abre.',
    unused: 'No hay ningún voto registrado de este enlace.',
    unexpected: 'Si no lo esperaba, pregunte a la organización. El resultado muestra que la lista cambió.',
    awaited: {
      title: 'Este enlace aún no está listo',
      text: 'Sustituye a un enlace anterior, que primero debe retirarse. Espere en esta página, y la papeleta aparecerá sola. Si tarda más de unos minutos, pregunte a la organización.',
    },
    lapsed: {
      title: 'Este enlace no estuvo listo a tiempo',
      text: 'La votación cerró antes de que sustituyera al enlace anterior. Si aquel votó, su voto cuenta.',
    },
  },
  outage: ({ time, from, to }) =>
    `Los relés estaban fuera de servicio al llegar el cierre, el ${moment(from)}. Cuando volvieron, el ${moment(time)}, se aplazó al ${moment(to)}.`,
  roll: {
    unchanged: 'El censo no se cambió.',
    changed: (first, { added, replaced, removed }, last) =>
      `La lista empezó con ${plural(first, 'persona')} y ahora tiene ${figure(last)}: ${plural(added, 'alta')}, ${plural(removed, 'baja')}. Enlaces sustituidos: ${figure(replaced)}.`,
    struck: (struck) =>
      `Papeletas descartadas con sus enlaces: ${figure(struck)}. No cuentan en la participación y nunca se abren.`,
    couldDecide:
      'Las personas dadas de alta o de baja, o cuyo enlace se sustituyó, bastaban para decidir esta pregunta.',
  },
  unopened: {
    title: (minimum) => `Sin abrir: votaron menos de ${figure(minimum)}`,
    text: 'Tan pocas papeletas mostrarían qué votó cada cual. Siguen selladas, y no se decide nada.',
  },
  spoiled: {
    counted: (count) =>
      `El recuento tiene ${ballots(count)}. Una respuesta ilegible solo es nula en su propia pregunta.`,
    answers: (count) =>
      `Respuestas nulas a esta pregunta: ${figure(count)}. Las demás cifras no las incluyen.`,
  },
  record: {
    convener: (name) => `La organización dijo llamarse «${name}».`,
    certified: (names) =>
      `Estos relés confirmaron las listas finales de votantes y papeletas: ${listOf(names)}.`,
    mailed: (links) => `El servicio de correo firmó por ${plural(links, 'enlace')} que creó.`,
    unopened: (minimum) => `Había menos de ${ballots(minimum)}, así que el expediente no abre ninguna.`,
    technical:
      'La comprobación abarcó las claves de la red, las firmas de los relés en las listas finales, las órdenes firmadas de la organización, cada cambio del censo, las rondas de la baliza, y las firmas y pruebas de cada papeleta, mezcla y descifrado del expediente.',
    title: 'Cambios de la lista',
    changes: {
      added: 'Se dio de alta a una persona',
      requested: 'La organización pidió retirar o sustituir un enlace',
      replaced: 'Se sustituyó un enlace',
      removed: 'Se dio de baja a una persona',
    },
    struck: ', y su papeleta se descartó',
    key: (key) => `clave ${key}`,
  },
  fates: {
    recast: {
      title: 'Esta papeleta se cambió después',
      text: 'Está en el expediente, pero su dispositivo emitió otra más tarde. Solo cuenta la última, que tiene su propio código de recibo.',
    },
    struck: {
      title: 'Esta papeleta se descartó',
      text: 'Está en el expediente, pero la organización sustituyó o retiró después su enlace. No se abrió ni se contó.',
    },
    unopened: {
      title: 'Su papeleta está en el expediente, sin abrir',
      text: 'Votaron muy pocas personas, así que no se abrió ni se contó ninguna papeleta.',
    },
  },
};
